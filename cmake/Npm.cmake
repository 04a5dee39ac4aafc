# Installs the packages of package-lock.json into node_modules, unless they are there.
function(chemin_npm_install)
    set(lock ${PROJECT_SOURCE_DIR}/package-lock.json)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${lock})
    find_program(NODE node)
    find_program(NPM npm)
    if(NOT NODE OR NOT NPM)
        message(FATAL_ERROR "Chemin takes its countries, time zones and languages from npm's packages. "
            "Install Node.js and npm; on Debian: sudo apt install nodejs npm")
    endif()
    if(${lock} IS_NEWER_THAN ${PROJECT_SOURCE_DIR}/node_modules/.package-lock.json)
        execute_process(COMMAND ${NPM} ci --no-audit --no-fund --ignore-scripts
            WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
    endif()
endfunction()

# Appends the packages' data files to the list named `result`: borders, time zones, and the words and grammar of each language.
function(chemin_npm_data result)
    set(modules ${PROJECT_SOURCE_DIR}/node_modules)
    set(files ${modules}/@rapideditor/country-coder/src/data/borders.json)
    set(script ${PROJECT_SOURCE_DIR}/cmake/write_time_zones.js)
    add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/npm/time_zones.txt VERBATIM
        DEPENDS ${script} ${PROJECT_SOURCE_DIR}/package-lock.json COMMAND node ${script} ${PROJECT_BINARY_DIR}/npm/time_zones.txt)
    list(APPEND files ${PROJECT_BINARY_DIR}/npm/time_zones.txt)
    foreach(kind translations grammar)
        file(GLOB languages ${modules}/osrm-text-instructions/languages/${kind}/*.json)
        foreach(path IN LISTS languages)
            cmake_path(GET path FILENAME name)
            configure_file(${path} npm/${kind}-${name} COPYONLY)
            list(APPEND files ${PROJECT_BINARY_DIR}/npm/${kind}-${name})
        endforeach()
    endforeach()
    set(${result} ${${result}} ${files} PARENT_SCOPE)
endfunction()
