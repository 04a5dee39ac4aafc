# Bundles the web page, and appends its files to the list named `result`.
function(chemin_web_page result)
    set(lock ${PROJECT_SOURCE_DIR}/package-lock.json)
    set(modules ${PROJECT_SOURCE_DIR}/node_modules)
    set(web ${PROJECT_SOURCE_DIR}/http/web)
    set(bundle ${PROJECT_BINARY_DIR}/web/app.js ${PROJECT_BINARY_DIR}/web/app.css)
    file(GLOB sources CONFIGURE_DEPENDS ${web}/*)
    add_custom_command(OUTPUT ${bundle} DEPENDS ${sources} ${lock} VERBATIM
        COMMAND ${modules}/.bin/esbuild ${web}/app.ts --bundle --minify --target=es2022 --log-level=warning
            --outdir=${PROJECT_BINARY_DIR}/web)
    set(${result} ${${result}} ${web}/index.html ${bundle} PARENT_SCOPE)
endfunction()
