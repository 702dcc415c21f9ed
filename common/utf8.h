#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace diorama {

// The bytes in the well-formed UTF-8 character that starts `text`, or 0 if there is none.
size_t Utf8CharacterSize(std::string_view text);

bool IsUtf8(std::string_view text);

// A text file as UTF-8, without its byte order mark. INVALID_ARGUMENT, starting with `source` and
// the line, if its encoding cannot be told for sure.
absl::StatusOr<std::string> DecodeFile(std::string_view bytes, std::string_view source);

// The same for a name or an argument, which cannot be refused.
std::string DecodeText(std::string_view bytes);

// Joins each letter with the accents that follow it (Unicode's NFC), so that a name from a Mac's
// files equals the same name typed. Text that is not UTF-8 stays as it is.
void ComposeAccents(std::string& text);

// A user's text in quotes for a message: on one line, valid UTF-8, and cut short if it is long.
std::string Quoted(std::string_view text);

// With its quotes. Bytes that are not UTF-8 become U+FFFD.
void AppendJsonString(std::string_view text, std::string& json);

}  // namespace diorama
