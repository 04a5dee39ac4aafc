cmake_minimum_required(VERSION 3.25)
project(Example LANGUAGES CXX)

if(CHEMIN_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(Chemin GIT_REPOSITORY ${CHEMIN_GIT_URL} GIT_TAG main)
    FetchContent_MakeAvailable(Chemin)
else()
    find_package(Chemin REQUIRED)
endif()

add_executable(example example.cpp)
target_link_libraries(example PRIVATE Chemin::chemin)
