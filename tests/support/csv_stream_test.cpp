#include "support/csv_stream.hpp"

#include "tests/helpers/check.hpp"
#include "tests/helpers/dice.hpp"
#include "tests/helpers/scratch.hpp"

namespace chemin::test {

TEST_CASE("a stream gives the rows of the whole file, wherever its pieces end") {
    constexpr std::array<std::string_view, 2> kColumns{"a", "b"};
    Dice dice{1};
    std::string text = "A title\r\n\r\nb;a\r\n";
    while (text.size() < 6'000'000) {
        const std::string cell(dice.below(3000), 'x');
        const std::array<std::string, 4> rows{cell + ";1\r\n", "\"" + cell + "\n\"\";\";2\n", ";\r\n",
                                              "3;" + cell + '\n'};
        text += rows[dice.below(4)];
        if (text.size() / 10'000 == 200) text += std::string(2'500'000, 'y') + ";4\n";
    }
    text += "5;6";
    const CsvTable whole = CsvTable::parse(text, kColumns, "whole");
    const Scratch scratch;
    CsvStream stream{scratch.write("rows.csv", text), kColumns};
    CHECK(stream.table.columns == whole.columns);
    std::vector<CsvTable::Row> rows;
    while (stream.read_rows(77)) std::ranges::move(stream.table.rows, std::back_inserter(rows));
    CHECK(std::ranges::equal(rows, whole.rows,
                             [](const auto& a, const auto& b) { return a.line == b.line && a.cells == b.cells; }));
    CHECK(stream.fraction() == 1);
}

TEST_CASE("no name of a column comes twice, in any letter case") {
    CHECK(distinct_names({"Status", "status_2", "", "", "status", "status"}) ==
          std::vector<std::string>{"Status", "status_2", "", "_2", "status_3", "status_4"});
}

}  // namespace chemin::test
