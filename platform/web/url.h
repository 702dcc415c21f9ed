// Addresses on the web, and the types of file that they name.
#pragma once

#include <string>
#include <string_view>

namespace diorama {

// Percent-encodes all but letters, digits and "-._~", which is how S3 signs.
std::string EscapeUrlPart(const std::string& text);
std::string UnescapeUrl(const std::string& text);

// By the ending of `name`.
const char* MediaTypeOf(std::string_view name);

}  // namespace diorama
