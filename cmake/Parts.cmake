# A macro changes the headers that follow it, so a source that defines one stays out of a unity build's batches.
function(chemin_isolate_macros target)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        file(STRINGS ${source} macros REGEX "^#define")
        if(macros)
            set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
        endif()
    endforeach()
endfunction()

function(chemin_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    target_compile_definitions(${target} PRIVATE CHEMIN_VERSION="${PROJECT_VERSION}" BOOST_ALLOW_DEPRECATED_HEADERS)
    target_compile_options(${target} PRIVATE -fno-math-errno -Wall -Wextra -Wshadow -Wconversion
        -Wno-sign-conversion -Wno-missing-field-initializers
        # GCC 12 reports overlaps in std::string that cannot happen (its bug 105329).
        $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
        $<$<BOOL:${CHEMIN_WERROR}>:-Werror>)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
    chemin_isolate_macros(${target})
endfunction()

# Makes the library chemin_<folder>. The other arguments are its dependencies.
function(chemin_part folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(chemin_${folder} STATIC ${sources})
    target_link_libraries(chemin_${folder} ${ARGN})
    # The shared library holds the parts, and exports nothing of them.
    set_target_properties(chemin_${folder} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
    chemin_configure(chemin_${folder})
endfunction()
