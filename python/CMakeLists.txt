find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
Python_add_library(chemin_python MODULE WITH_SOABI ${sources})
target_link_libraries(chemin_python PRIVATE chemin_formats pybind11::headers)
chemin_configure(chemin_python)
set(package ${PROJECT_BINARY_DIR}/python/chemin)
set_target_properties(chemin_python PROPERTIES
    CXX_VISIBILITY_PRESET hidden OUTPUT_NAME _engine LIBRARY_OUTPUT_DIRECTORY ${package})
install(TARGETS chemin_python LIBRARY DESTINATION chemin COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${PROJECT_BINARY_DIR}/NOTICES DESTINATION chemin COMPONENT python EXCLUDE_FROM_ALL)

# The target `python` leaves the whole package in the build folder, for PYTHONPATH.
file(GLOB modules CONFIGURE_DEPENDS chemin/*.py chemin/*.pyi chemin/py.typed)
add_custom_target(python ALL COMMAND ${CMAKE_COMMAND} -E copy_if_different ${modules} ${package} VERBATIM)
add_dependencies(python chemin_python)
