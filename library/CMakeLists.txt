# A shared library, so that its users need none of Chemin's own dependencies to build.
add_library(chemin_library SHARED chemin.cpp)
add_library(Chemin::chemin ALIAS chemin_library)
chemin_configure(chemin_library)
target_link_libraries(chemin_library PRIVATE chemin_formats)
target_include_directories(chemin_library PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
set_target_properties(chemin_library PROPERTIES
    CXX_VISIBILITY_PRESET hidden OUTPUT_NAME chemin EXPORT_NAME chemin)
# Raise this in each release that changes an installed struct, so that a program built for an earlier one does not load it.
set_target_properties(chemin_library PROPERTIES SOVERSION 3)

if(CHEMIN_TESTS)
    add_executable(chemin_example example/example.cpp)
    target_link_libraries(chemin_example PRIVATE Chemin::chemin)
    chemin_configure(chemin_example)
    add_executable(chemin_api_timer ../benchmarks/api_timer.cpp)
    target_link_libraries(chemin_api_timer PRIVATE Chemin::chemin)
    chemin_configure(chemin_api_timer)
endif()
