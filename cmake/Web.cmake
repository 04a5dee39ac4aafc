# Bundles the web page, and appends its files to the list named `result`.
function(chemin_web_page result)
    set(lock ${PROJECT_SOURCE_DIR}/package-lock.json)
    set(modules ${PROJECT_SOURCE_DIR}/node_modules)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${lock})
    if(${lock} IS_NEWER_THAN ${modules}/.package-lock.json)
        find_program(NPM npm)
        if(NOT NPM)
            message(FATAL_ERROR "The web page needs Node.js and npm; -DCHEMIN_WEB=OFF builds without it")
        endif()
        execute_process(COMMAND ${NPM} ci --no-audit --no-fund --ignore-scripts
            WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
    endif()

    set(web ${PROJECT_SOURCE_DIR}/http/web)
    set(bundle ${PROJECT_BINARY_DIR}/web/app.js ${PROJECT_BINARY_DIR}/web/app.css)
    file(GLOB sources CONFIGURE_DEPENDS ${web}/*)
    add_custom_command(OUTPUT ${bundle} DEPENDS ${sources} ${lock} VERBATIM
        COMMAND ${modules}/.bin/esbuild ${web}/app.ts --bundle --minify --target=es2022 --log-level=warning
            --outdir=${PROJECT_BINARY_DIR}/web)
    set(${result} ${${result}} ${web}/index.html ${bundle} PARENT_SCOPE)
endfunction()
