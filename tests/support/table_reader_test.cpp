#include "support/table_reader.hpp"

#include "tests/helpers/check.hpp"
#include "tests/helpers/dice.hpp"
#include "tests/helpers/scratch.hpp"

namespace chemin::test {

TEST_CASE("a stream gives the rows of the whole file, wherever its pieces end") {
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
    const Scratch scratch;
    TableReader table{std::filesystem::path{scratch.write("rows.csv", text)}, {{{"a"}, {"b"}}}};
    CHECK(table.index_of(0) == 1);
    CsvReader whole{text, ';'};
    std::vector<std::string> cells;
    while (whole.line() < 3) whole.next(cells);
    TableReader::Row row;
    std::size_t count = 0;
    for (; whole.next(cells); ++count) {
        cells.resize(2);
        REQUIRE((table.next(row) && row.line == whole.line() && row.cells == cells));
    }
    CHECK_FALSE(table.next(row));
    CHECK(count > 1000);
}

TEST_CASE("a number is read by its column's type and unit") {
    const auto read = [](Schema::Type type, const std::string& text) {
        TableReader table{text, "file", {{{"n", type, {{{"minutes"}, 60}}}}}};
        std::vector<double> numbers;
        table.for_each_row([&](const TableReader::Row& row) { numbers.push_back(table.needed_number(row, 0)); });
        return numbers;
    };
    using enum Schema::Type;
    CHECK(read(measure, "n\n1.200\n\"1,200\"") == std::vector{1.2, 1.2});
    CHECK(read(whole, "n\n1.200\n12.0\n1 200 300") == std::vector{1200.0, 12.0, 1200300.0});
    CHECK(read(amount, "n\n1.200\n0.125\n1200") == std::vector{1.2, 0.125, 1200.0});
    CHECK(read(amount, "n\n1.25\n1.200") == std::vector{1.25, 1.2});
    CHECK_THROWS_WITH(read(amount, "n\n7\n1.200"),
                      Catch::Contains("file, line 3: n is '1.200'") && Catch::Contains("1.2 or 1200"));
    CHECK(read(span, "Minutes\n5\n90 s\n0:05:00") == std::vector{300.0, 90.0, 300.0});
    CHECK(read(time_of_day, "n\n8:30\n8h\n12:15 a.m.\n1 PM\n25:00:01") ==
          std::vector{30600.0, 28800.0, 900.0, 46800.0, 90001.0});
    CHECK_THROWS_WITH(read(time_of_day, "n\n8"), Catch::Contains("08:30"));
}

}  // namespace chemin::test
