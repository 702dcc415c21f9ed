#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/utf8.h"
#include "google/protobuf/message.h"
#include "platform/json/json.h"

namespace diorama {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// The index of a field that is no list.
constexpr int kSingular = -1;

void AppendString(std::string_view text, std::string& json) {
  json += '"';
  while (!text.empty()) {
    const char c = text[0];
    const size_t size = Utf8CharacterSize(text);
    if (size == 0) {
      json += "\uFFFD";
    } else if (c == '"' || c == '\\') {
      json += {'\\', c};
    } else if (size == 1 && c < ' ') {
      absl::StrAppendFormat(&json, "\\u%04x", c);
    } else {
      json += text.substr(0, size);
    }
    text.remove_prefix(std::max<size_t>(size, 1));
  }
  json += '"';
}

// The shortest digits that read back as the same number.
void AppendReal(double value, std::string& json) {
  if (!std::isfinite(value)) {
    json += std::isnan(value) ? "\"NaN\"" : value > 0 ? "\"Infinity\"" : "\"-Infinity\"";
    return;
  }
  std::array<char, 32> digits{};
  json.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value + 0.0).ptr);
}

class Writer {
 public:
  explicit Writer(JsonLayout layout) : indented_(layout == JsonLayout::kIndented) {}

  std::string Write(const Message& message) && {
    WriteMessage(message, 0);
    if (indented_) json_ += '\n';
    return std::move(json_);
  }

 private:
  // Deeper objects and lists stay on one line, so that a placement is a line to grep or diff.
  static constexpr int kBrokenDepth = 2;

  void StartItem(int depth, bool first) {
    if (!first) json_ += ',';
    if (indented_ && depth < kBrokenDepth) {
      json_.append("\n").append(2 * (depth + 1), ' ');
    } else if (indented_ && !first) {
      json_ += ' ';
    }
  }

  void Close(char bracket, int depth, bool empty) {
    if (indented_ && depth < kBrokenDepth && !empty) json_.append("\n").append(2 * depth, ' ');
    json_ += bracket;
  }

  void WriteMessage(const Message& message, int depth) {
    const auto& type = *message.GetDescriptor();
    json_ += '{';
    bool first = true;
    for (int i = 0; i < type.field_count(); ++i) {
      const FieldDescriptor* field = type.field(i);
      if (field->has_presence() && !message.GetReflection()->HasField(message, field)) continue;
      StartItem(depth, std::exchange(first, false));
      json_.append("\"").append(field->name()).append(indented_ ? "\": " : "\":");
      if (field->is_map()) {
        WriteMap(message, field, depth + 1);
      } else if (field->is_repeated()) {
        WriteList(message, field, depth + 1);
      } else {
        WriteValue(message, field, kSingular, depth + 1);
      }
    }
    Close('}', depth, first);
  }

  // In the order of its keys, which are texts in all of the API.
  void WriteMap(const Message& message, const FieldDescriptor* field, int depth) {
    std::map<std::string, const Message*> entries;
    for (int i = 0; i < message.GetReflection()->FieldSize(message, field); ++i) {
      const Message& entry = message.GetReflection()->GetRepeatedMessage(message, field, i);
      entries[entry.GetReflection()->GetString(entry, field->message_type()->map_key())] = &entry;
    }
    json_ += '{';
    for (bool first = true; const auto& [key, entry] : entries) {
      StartItem(depth, std::exchange(first, false));
      AppendString(key, json_);
      json_ += indented_ ? ": " : ":";
      WriteValue(*entry, field->message_type()->map_value(), kSingular, depth + 1);
    }
    Close('}', depth, entries.empty());
  }

  void WriteList(const Message& message, const FieldDescriptor* field, int depth) {
    const int size = message.GetReflection()->FieldSize(message, field);
    json_ += '[';
    for (int i = 0; i < size; ++i) {
      StartItem(depth, i == 0);
      WriteValue(message, field, i, depth + 1);
    }
    Close(']', depth, size == 0);
  }

  void WriteValue(const Message& message, const FieldDescriptor* field, int index, int depth) {
    const auto& reflection = *message.GetReflection();
#define VALUE(Type)                                          \
  (index == kSingular ? reflection.Get##Type(message, field) \
                      : reflection.GetRepeated##Type(message, field, index))
    switch (field->cpp_type()) {
      case FieldDescriptor::CPPTYPE_INT32:
        return absl::StrAppend(&json_, VALUE(Int32));
      case FieldDescriptor::CPPTYPE_UINT32:
        return absl::StrAppend(&json_, VALUE(UInt32));
      case FieldDescriptor::CPPTYPE_INT64:
        return absl::StrAppend(&json_, "\"", VALUE(Int64), "\"");
      case FieldDescriptor::CPPTYPE_UINT64:
        return absl::StrAppend(&json_, "\"", VALUE(UInt64), "\"");
      case FieldDescriptor::CPPTYPE_DOUBLE:
        return AppendReal(VALUE(Double), json_);
      case FieldDescriptor::CPPTYPE_FLOAT:
        return AppendReal(VALUE(Float), json_);
      case FieldDescriptor::CPPTYPE_BOOL:
        return absl::StrAppend(&json_, VALUE(Bool) ? "true" : "false");
      case FieldDescriptor::CPPTYPE_ENUM:
        if (const auto* value = field->enum_type()->FindValueByNumber(VALUE(EnumValue))) {
          return AppendString(value->name(), json_);
        }
        return absl::StrAppend(&json_, VALUE(EnumValue));
      case FieldDescriptor::CPPTYPE_STRING:
        return AppendString(field->type() == FieldDescriptor::TYPE_BYTES
                                ? absl::Base64Escape(VALUE(String))
                                : VALUE(String),
                            json_);
      case FieldDescriptor::CPPTYPE_MESSAGE:
        return WriteMessage(VALUE(Message), depth);
    }
#undef VALUE
  }

  bool indented_;
  std::string json_;
};

}  // namespace

std::string ToJson(const Message& message, JsonLayout layout) {
  return Writer(layout).Write(message);
}

std::string JsonString(std::string_view text) {
  std::string json;
  AppendString(text, json);
  return json;
}

}  // namespace diorama
