cmake_minimum_required(VERSION 3.25)
project(Chemin VERSION 0.1.0 LANGUAGES CXX)

option(CHEMIN_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(CHEMIN_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

find_package(BZip2 REQUIRED)
find_package(Boost 1.74 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(EXPAT REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(xxHash REQUIRED IMPORTED_TARGET libxxhash)

include(cmake/Parts.cmake)
include(cmake/Embed.cmake)

# One target for each folder, so a dependency that points the wrong way fails to link.
chemin_part(support PUBLIC fmt::fmt Threads::Threads PRIVATE ZLIB::ZLIB)
chemin_part(graph PUBLIC chemin_support PRIVATE Boost::headers PkgConfig::Highway PkgConfig::xxHash)
chemin_part(import PUBLIC chemin_graph PRIVATE tomlplusplus::tomlplusplus BZip2::BZip2 EXPAT::EXPAT ZLIB::ZLIB Threads::Threads)
chemin_part(preprocess PUBLIC chemin_graph PRIVATE TBB::tbb)
chemin_part(routing PUBLIC chemin_graph PRIVATE Boost::headers PkgConfig::Highway)
chemin_part(http PUBLIC chemin_routing PRIVATE Boost::headers spdlog::spdlog ZLIB::ZLIB)
chemin_part(cli PUBLIC chemin_http chemin_import chemin_preprocess PRIVATE CLI11::CLI11 spdlog::spdlog TBB::tbb)

file(GLOB embedded CONFIGURE_DEPENDS data/*.toml data/openapi.json)
chemin_embed(chemin_support ${embedded})

add_executable(chemin cli/main.cpp)
target_link_libraries(chemin PRIVATE chemin_cli)
chemin_configure(chemin)

if(CHEMIN_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
