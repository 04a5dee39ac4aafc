# A macro changes the headers that follow it, so a source that defines one is compiled by itself.
function(chemin_isolate_macros target)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        file(STRINGS ${source} macros REGEX "^#define")
        if(macros)
            set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
        endif()
    endforeach()
endfunction()

function(chemin_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/library/include)
    target_compile_definitions(${target} PRIVATE CHEMIN_VERSION="${PROJECT_VERSION}" BOOST_ALLOW_DEPRECATED_HEADERS)
    target_compile_options(${target} PRIVATE -fno-math-errno -Wall -Wextra -Wshadow -Wconversion
        -Wno-sign-conversion -Wno-missing-field-initializers
        # GCC 12 reports overlaps in std::string that cannot happen (its bug 105329).
        $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
        # It collects garbage only above 700 MB, which saves a tenth of its time.
        $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=700000>
        $<$<BOOL:${CHEMIN_WERROR}>:-Werror>)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
    chemin_isolate_macros(${target})
endfunction()

# Lowers the optimization of a target in a release build.
function(chemin_optimize target level)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O${level}>)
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

# Parses the standard library's headers, fmt and any other HEADERS once, for all of the PARTS.
function(chemin_precompile target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PARTS;HEADERS")
    file(CONFIGURE OUTPUT headers.cpp CONTENT "")
    add_library(${target} OBJECT ${PROJECT_BINARY_DIR}/headers.cpp)
    target_link_libraries(${target} PRIVATE fmt::fmt Threads::Threads)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
    chemin_configure(${target})
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <atomic> <charconv> <chrono> <cmath> <deque>
        <filesystem> <functional> <future> <list> <map> <memory> <mutex> <numeric> <optional> <random> <ranges> <set> <span>
        <sstream> <string> <thread> <unordered_map> <unordered_set> <variant> <vector> <fmt/format.h> ${arg_HEADERS})
    foreach(part IN LISTS arg_PARTS)
        target_precompile_headers(chemin_${part} REUSE_FROM ${target})
    endforeach()
endfunction()
