#pragma once

#include <string>

namespace diorama {

// Joins each letter with the accents that follow it (Unicode's NFC), so that a name from a Mac's
// files equals the same name typed. Text that is not UTF-8 stays as it is.
void ComposeAccents(std::string& text);

}  // namespace diorama
