# Writes the C++ file `source`, which holds `files`.
cmake_minimum_required(VERSION 3.25)
foreach(path IN LISTS files)
    cmake_path(GET path FILENAME name)
    string(MAKE_C_IDENTIFIER "chemin_${name}" symbol)
    # A compiler cache sees only the source, so the source must change with the file.
    file(SHA1 ${path} digest)
    string(APPEND assembly "${symbol}: .incbin \"${path}\"\n${symbol}_end:\n")
    string(APPEND declarations "extern \"C\" const char ${symbol}[], ${symbol}_end[];  // ${digest}\n")
    string(APPEND lookups "    if (name == \"${name}\") return std::string_view{${symbol}, ${symbol}_end};\n")
endforeach()
file(WRITE ${source} "#include \"support/embedded.hpp\"
asm(R\"asm(.pushsection .rodata
${assembly}.popsection)asm\");
${declarations}
std::optional<std::string_view> chemin::embedded_file(std::string_view name) {
${lookups}    return std::nullopt;
}
")
