find_package(Catch2 2.13 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/fuzz/main\\.cpp$")
add_executable(chemin_tests ${sources})
target_link_libraries(chemin_tests PRIVATE chemin_cli Chemin::chemin Catch2::Catch2 TBB::tbb BZip2::BZip2 PkgConfig::Highway
    PkgConfig::LZ4 ZLIB::ZLIB)
target_compile_definitions(chemin_tests PRIVATE CHEMIN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" OSMIUM_WITH_LZ4)
chemin_configure(chemin_tests)

# The time goes into the libraries; optimising the tests themselves would only slow the build.
target_compile_options(chemin_tests PRIVATE -O0)

# One test for each file, so that they can run on all cores. Every file with test cases ends in _test.cpp.
list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_test(NAME ${name} COMMAND chemin_tests --filenames-as-tags --warn NoTests "[#${name}]")
endforeach()

if(CHEMIN_FUZZ)
    add_executable(chemin_fuzz fuzz/main.cpp fuzz/targets.cpp)
    target_link_libraries(chemin_fuzz PRIVATE chemin_cli)
    target_compile_definitions(chemin_fuzz PRIVATE CHEMIN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_options(chemin_fuzz PRIVATE -fsanitize=fuzzer)
    chemin_configure(chemin_fuzz)
endif()
