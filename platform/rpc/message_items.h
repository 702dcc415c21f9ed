// An empty item takes two bytes to send and a hundred to hold, so a limit on a message's bytes does
// not bound its memory. This one does.
#pragma once

#include <string_view>

namespace google::protobuf {
class Descriptor;
}  // namespace google::protobuf

namespace diorama {

// Nested messages, and texts in lists, in one message or JSON file.
inline constexpr int kMaxMessageItems = 500'000;

// Counts without decoding. Unknown fields count too, and malformed bytes are left to the decoder.
bool HasTooManyItems(std::string_view encoded, const google::protobuf::Descriptor& type);

}  // namespace diorama
