#include <iostream>

#include "cli/program.hpp"

int main(int count, char** words) { return chemin::run_program({words + 1, words + count}, {std::cout, std::cerr}); }
