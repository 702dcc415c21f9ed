#include "platform/rpc/message_items.h"

#include <cstdint>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/wire_format_lite.h"

namespace diorama {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::internal::WireFormatLite;
using google::protobuf::io::CodedInputStream;

// A tag, and a length or a value.
constexpr size_t kLeastItemBytes = 2;

// Stops at the limit. `type` is null inside an unknown group.
void CountItems(CodedInputStream& input, const Descriptor* type, int& items) {
  for (uint32_t tag = 0; items <= kMaxMessageItems && (tag = input.ReadTag()) != 0;) {
    const WireFormatLite::WireType wire = WireFormatLite::GetTagWireType(tag);
    if (wire == WireFormatLite::WIRETYPE_END_GROUP) return;
    const FieldDescriptor* field =
        type == nullptr ? nullptr : type->FindFieldByNumber(WireFormatLite::GetTagFieldNumber(tag));
    const bool has_length = wire == WireFormatLite::WIRETYPE_LENGTH_DELIMITED;
    // The decoder keeps a field of another wire type than its own as an unknown one.
    const bool known =
        field != nullptr && wire == WireFormatLite::WireTypeForFieldType(
                                        static_cast<WireFormatLite::FieldType>(field->type()));
    const Descriptor* nested = known ? field->message_type() : nullptr;
    if (!known || nested != nullptr || (has_length && field->is_repeated())) ++items;

    if (nested == nullptr && wire != WireFormatLite::WIRETYPE_START_GROUP) {
      if (!WireFormatLite::SkipField(&input, tag)) return;
      continue;
    }
    if (!input.IncrementRecursionDepth()) return;
    const CodedInputStream::Limit outer = has_length ? input.ReadLengthAndPushLimit() : 0;
    CountItems(input, nested, items);
    if (has_length) input.PopLimit(outer);
    input.DecrementRecursionDepth();
  }
}

}  // namespace

bool HasTooManyItems(std::string_view encoded, const Descriptor& type) {
  if (encoded.size() <= kMaxMessageItems * kLeastItemBytes) return false;
  CodedInputStream input(reinterpret_cast<const uint8_t*>(encoded.data()),
                         static_cast<int>(encoded.size()));
  int items = 0;
  CountItems(input, &type, items);
  return items > kMaxMessageItems;
}

}  // namespace diorama
