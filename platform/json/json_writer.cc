#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "common/utf8.h"
#include "google/protobuf/message.h"
#include "platform/json/json.h"

namespace diorama {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

// The index of a field that is no list.
constexpr int kSingular = -1;

// Nearly every number of a scene is a length to a tenth of a millimetre. False for any other.
bool AppendFourDecimals(double value, std::string& json) {
  const double size = std::abs(value);
  if (size != 0 && !(size >= 0.001 && size < 10000)) return false;
  const int whole = static_cast<int>(size * 1e4 + 0.5);  // NOLINT(*-incorrect-roundings)
  if (whole / 1e4 != size) return false;
  std::array<char, 16> digits{'-'};
  char* end = std::to_chars(&digits[value < 0 ? 1 : 0], digits.end(), whole / 10000).ptr;
  if (whole % 10000 != 0) *end++ = '.';
  for (int rest = whole % 10000; rest != 0; rest = rest % 1000 * 10) {
    *end++ = static_cast<char>('0' + rest / 1000);
  }
  json.append(digits.data(), end - digits.data());
  return true;
}

// The shortest digits that read back as the same number.
void AppendReal(double value, std::string& json) {
  if (AppendFourDecimals(value, json)) return;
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
    WriteMessage(message, TypeOf(message), 0);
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

  // What is the same for all messages of a type, and slow to ask each one for.
  struct Type;
  struct Field {
    const FieldDescriptor* descriptor;
    FieldDescriptor::CppType cpp_type;
    bool has_presence;
    bool is_map;
    std::string label;     // With the comma before it, if it is on the line of the one before.
    Type* type = nullptr;  // Of its messages, once one has been written.
  };
  struct Type {
    const Reflection* reflection = nullptr;
    std::vector<Field> fields;
  };

  Field FieldOf(const FieldDescriptor* field) const {
    return {field, field->cpp_type(), field->has_presence(), field->is_map(),
            indented_ ? absl::StrCat(", \"", field->name(), "\": ")
                      : absl::StrCat(",\"", field->name(), "\":")};
  }

  Type& TypeOf(const Message& message) const {
    const auto& descriptor = *message.GetDescriptor();
    // Finding these out takes a fifth of the time of writing a scene.
    thread_local std::map<std::pair<const google::protobuf::Descriptor*, bool>, Type> types;
    Type& type = types[{&descriptor, indented_}];
    if (type.reflection != nullptr) return type;
    type.reflection = message.GetReflection();
    type.fields.reserve(descriptor.field_count());
    for (int i = 0; i < descriptor.field_count(); ++i) {
      type.fields.push_back(FieldOf(descriptor.field(i)));
    }
    return type;
  }

  void WriteMessage(const Message& message, Type& type, int depth) {
    const Reflection& reflection = *type.reflection;
    json_ += '{';
    bool first = true;
    for (Field& field : type.fields) {
      if (field.has_presence && !reflection.HasField(message, field.descriptor)) continue;
      if (first || depth < kBrokenDepth) {
        StartItem(depth, std::exchange(first, false));
        json_.append(field.label, indented_ ? 2 : 1);
      } else {
        json_ += field.label;
      }
      if (field.is_map) {
        WriteMap(message, field.descriptor, depth + 1);
      } else if (field.descriptor->is_repeated()) {
        WriteList(message, reflection, field, depth + 1);
      } else {
        WriteValue(message, reflection, field, kSingular, depth + 1);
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
      AppendJsonString(key, json_);
      json_ += indented_ ? ": " : ":";
      Field value = FieldOf(field->message_type()->map_value());
      WriteValue(*entry, *entry->GetReflection(), value, kSingular, depth + 1);
    }
    Close('}', depth, entries.empty());
  }

  void WriteList(const Message& message, const Reflection& reflection, Field& field, int depth) {
    const int size = reflection.FieldSize(message, field.descriptor);
    json_ += '[';
    for (int i = 0; i < size; ++i) {
      StartItem(depth, i == 0);
      WriteValue(message, reflection, field, i, depth + 1);
    }
    Close(']', depth, size == 0);
  }

  void WriteValue(const Message& message, const Reflection& reflection, Field& known, int index,
                  int depth) {
    const FieldDescriptor* field = known.descriptor;
#define VALUE(Type)                                          \
  (index == kSingular ? reflection.Get##Type(message, field) \
                      : reflection.GetRepeated##Type(message, field, index))
    switch (known.cpp_type) {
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
        json_ += VALUE(Bool) ? std::string_view("true") : std::string_view("false");
        return;
      case FieldDescriptor::CPPTYPE_ENUM:
        if (const auto* value = field->enum_type()->FindValueByNumber(VALUE(EnumValue))) {
          return AppendJsonString(value->name(), json_);
        }
        return absl::StrAppend(&json_, VALUE(EnumValue));
      case FieldDescriptor::CPPTYPE_STRING: {
        const std::string& text =
            index == kSingular
                ? reflection.GetStringReference(message, field, &scratch_)
                : reflection.GetRepeatedStringReference(message, field, index, &scratch_);
        if (field->type() != FieldDescriptor::TYPE_BYTES) return AppendJsonString(text, json_);
        return AppendJsonString(absl::Base64Escape(text), json_);
      }
      case FieldDescriptor::CPPTYPE_MESSAGE: {
        const Message& inner = VALUE(Message);
        if (known.type == nullptr) known.type = &TypeOf(inner);
        return WriteMessage(inner, *known.type, depth);
      }
    }
#undef VALUE
  }

  bool indented_;
  std::string json_;
  std::string scratch_;
};

}  // namespace

std::string ToJson(const Message& message, JsonLayout layout) {
  return Writer(layout).Write(message);
}

std::string JsonString(std::string_view text) {
  std::string json;
  AppendJsonString(text, json);
  return json;
}

}  // namespace diorama
