#pragma once

#include <string>
#include <string_view>

namespace diorama {

// The first 128 bits of the SHA-256 of `bytes`, as 32 lower-case hex digits.
std::string ContentHash(std::string_view bytes);

// Whether `text` has that form, and so is safe in a path or a key.
bool IsContentHash(std::string_view text);

}  // namespace diorama
