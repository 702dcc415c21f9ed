#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace diorama {

// The bytes in the well-formed UTF-8 character that starts `text`, or 0 if there is none.
size_t Utf8CharacterSize(std::string_view text);

bool IsUtf8(std::string_view text);

// A text file as UTF-8, without its byte order mark. UTF-16 is known by its mark or its zero bytes,
// and any other byte that is not UTF-8 is read as Windows-1252.
std::string DecodeText(std::string_view bytes);

// A user's text in quotes for a message: on one line, valid UTF-8, and cut short if it is long.
std::string Quoted(std::string_view text);

}  // namespace diorama
