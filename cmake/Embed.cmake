# Defines embedded_file() of support/embedded.hpp in `target`, for the files given after it. They may be built first.
function(chemin_embed target)
    set(source ${PROJECT_BINARY_DIR}/embedded.cpp)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WriteEmbedded.cmake)
    add_custom_command(OUTPUT ${source} DEPENDS ${ARGN} ${script} VERBATIM
        COMMAND ${CMAKE_COMMAND} "-Dfiles=${ARGN}" -Dsource=${source} -P ${script})
    target_sources(${target} PRIVATE ${source})
endfunction()
