# Defines embedded_file() of support/embedded.hpp in `target`, for the files given after it.
function(chemin_embed target)
    set(assembly "")
    set(declarations "")
    set(lookups "")
    foreach(path IN LISTS ARGN)
        cmake_path(GET path FILENAME name)
        string(MAKE_C_IDENTIFIER "chemin_${name}" symbol)
        # A compiler cache sees only the source, so the source must change with the file.
        file(SHA1 ${path} digest)
        string(APPEND declarations "// ${digest}\n")
        string(APPEND assembly "${symbol}: .incbin \"${path}\"\n${symbol}_end:\n")
        string(APPEND declarations "extern \"C\" const char ${symbol}[], ${symbol}_end[];\n")
        string(APPEND lookups "    if (name == \"${name}\") return std::string_view{${symbol}, ${symbol}_end};\n")
    endforeach()
    set(source ${PROJECT_BINARY_DIR}/embedded.cpp)
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "support/embedded.hpp"

asm(R"(.pushsection .rodata
@assembly@.popsection)");
@declarations@
std::optional<std::string_view> chemin::embedded_file(std::string_view name) {
@lookups@    return std::nullopt;
}
]])
    target_sources(${target} PRIVATE ${source})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
endfunction()
