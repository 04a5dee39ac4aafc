# Writes NOTICES: the licences of the code and the data that are compiled into Chemin. Libraries that it only links
# carry their own. Appends the file to the list named `result`.
function(chemin_notices result)
    set(notices "Chemin contains code or data of the following.\n")
    function(add_notice title text)
        set(notices "${notices}\n======== ${title}\n\n${text}\n" PARENT_SCOPE)
    endfunction()

    add_notice(Boost "Distributed under the Boost Software License, Version 1.0.")
    foreach(package libcctz-dev libcli11-dev libfmt-dev libhwy-dev libosmium2-dev libprotozero-dev
            libspdlog-dev libtbb-dev libtomlplusplus-dev prometheus-cpp-dev pybind11-dev rapidjson-dev)
        set(text "Its licence comes with the headers that this build used.")
        if(EXISTS /usr/share/doc/${package}/copyright)
            file(READ /usr/share/doc/${package}/copyright text)
        endif()
        add_notice("the headers of ${package}" "${text}")
    endforeach()

    add_notice("the borders of time zones" "Derived from timezone-boundary-builder, whose data is\n\
© OpenStreetMap contributors, under the Open Database License 1.0.")
    add_notice("the legal speed limits" "From the OpenStreetMap wiki's page 'Default speed limits', under the\n\
Creative Commons Attribution-ShareAlike 2.0 licence.")
    add_notice("the names of countries and of units" "From the Common Locale Data Repository, © Unicode, Inc., under the\n\
Unicode License v3.")
    file(READ ${PROJECT_SOURCE_DIR}/node_modules/pelias-parser/LICENSE text)
    add_notice("the words of addresses" "From libpostal's dictionaries, © 2015 openvenues, under the MIT License, as\n\
pelias-parser has them:\n\n${text}")
    execute_process(COMMAND node ${PROJECT_SOURCE_DIR}/cmake/write_npm_notices.js OUTPUT_VARIABLE text
        COMMAND_ERROR_IS_FATAL ANY)
    string(APPEND notices "${text}")
    # Only a changed text touches the file, since all that embeds it is then built again.
    file(WRITE ${PROJECT_BINARY_DIR}/NOTICES.new "${notices}")
    file(COPY_FILE ${PROJECT_BINARY_DIR}/NOTICES.new ${PROJECT_BINARY_DIR}/NOTICES ONLY_IF_DIFFERENT)
    set(${result} ${${result}} ${PROJECT_BINARY_DIR}/NOTICES PARENT_SCOPE)
endfunction()
