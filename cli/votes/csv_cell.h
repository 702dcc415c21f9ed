// Text in a CSV file that a spreadsheet may open.
#pragma once

#include <string>
#include <string_view>

namespace diorama::cli {

// Appends `text` as one cell and then `end`. What could run as a formula gets a leading apostrophe.
void AppendCell(std::string& line, std::string_view text, char end);

// Takes that apostrophe off again.
void RemoveFormulaGuard(std::string& cell);

}  // namespace diorama::cli
