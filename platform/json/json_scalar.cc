#include "platform/json/json_scalar.h"

#include <cmath>
#include <limits>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "google/protobuf/util/json_util.h"
#include "platform/json/json.h"

namespace diorama {
namespace {

using google::protobuf::FieldDescriptor;

template <typename Real>
std::optional<Real> AsReal(const JsonScalar& value) {
  double real = 0;
  if (!absl::SimpleAtod(value.text, &real)) return std::nullopt;
  return static_cast<Real>(real);
}

// 3.0 and 1e3 are whole numbers too.
template <typename Integer>
std::optional<Integer> AsInteger(const JsonScalar& value) {
  if (Integer integer = 0; absl::SimpleAtoi(value.text, &integer)) return integer;
  const std::optional<double> real = AsReal<double>(value);
  if (!real || *real != std::floor(*real) || std::abs(*real) > 0x1p53 ||
      !std::in_range<Integer>(static_cast<int64_t>(*real))) {
    return std::nullopt;
  }
  return static_cast<Integer>(*real);
}

std::optional<bool> AsBool(const JsonScalar& value) {
  if (value.text != "true" && value.text != "false") return std::nullopt;
  return value.text == "true";
}

std::optional<int> AsEnum(const JsonScalar& value, const FieldDescriptor* field) {
  const auto* found =
      value.type == JsonScalar::Type::kNumber
          ? field->enum_type()->FindValueByNumber(AsInteger<int>(value).value_or(-1))
          : field->enum_type()->FindValueByName(absl::AsciiStrToUpper(value.text));
  return found != nullptr ? std::optional(found->number()) : std::nullopt;
}

std::optional<std::string> AsString(const JsonScalar& value, const FieldDescriptor* field) {
  if (value.type != JsonScalar::Type::kString) return std::nullopt;
  if (field->type() != FieldDescriptor::TYPE_BYTES) return value.text;
  std::string bytes;
  if (absl::Base64Unescape(value.text, &bytes) || absl::WebSafeBase64Unescape(value.text, &bytes)) {
    return bytes;
  }
  return std::nullopt;
}

// Durations and timestamps are messages that are written as strings.
bool StoreSpecial(const JsonScalar& value, const FieldDescriptor* field,
                  google::protobuf::Message& message) {
  if (field->message_type()->file()->package() != "google.protobuf") return false;
  const auto& reflection = *message.GetReflection();
  auto* special = field->is_repeated() ? reflection.AddMessage(&message, field)
                                       : reflection.MutableMessage(&message, field);
  return google::protobuf::util::JsonStringToMessage(JsonString(value.text), special).ok();
}

template <typename Integer>
std::string DescribeInteger() {
  return absl::StrCat("a whole number from ", std::numeric_limits<Integer>::min(), " to ",
                      std::numeric_limits<Integer>::max());
}

}  // namespace

bool StoreScalar(const JsonScalar& value, const FieldDescriptor* field,
                 google::protobuf::Message& message) {
  using google::protobuf::Reflection;
  const auto store = [&]<typename T>(std::optional<T> parsed, auto set, auto add) {
    if (parsed) {
      (message.GetReflection()->*(field->is_repeated() ? add : set))(&message, field, *parsed);
    }
    return parsed.has_value();
  };
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
      return store(AsInteger<int32_t>(value), &Reflection::SetInt32, &Reflection::AddInt32);
    case FieldDescriptor::CPPTYPE_UINT32:
      return store(AsInteger<uint32_t>(value), &Reflection::SetUInt32, &Reflection::AddUInt32);
    case FieldDescriptor::CPPTYPE_INT64:
      return store(AsInteger<int64_t>(value), &Reflection::SetInt64, &Reflection::AddInt64);
    case FieldDescriptor::CPPTYPE_UINT64:
      return store(AsInteger<uint64_t>(value), &Reflection::SetUInt64, &Reflection::AddUInt64);
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return store(AsReal<double>(value), &Reflection::SetDouble, &Reflection::AddDouble);
    case FieldDescriptor::CPPTYPE_FLOAT:
      return store(AsReal<float>(value), &Reflection::SetFloat, &Reflection::AddFloat);
    case FieldDescriptor::CPPTYPE_BOOL:
      return store(AsBool(value), &Reflection::SetBool, &Reflection::AddBool);
    case FieldDescriptor::CPPTYPE_ENUM:
      return store(AsEnum(value, field), &Reflection::SetEnumValue, &Reflection::AddEnumValue);
    case FieldDescriptor::CPPTYPE_STRING:
      return store(AsString(value, field), &Reflection::SetString, &Reflection::AddString);
    case FieldDescriptor::CPPTYPE_MESSAGE:
      return StoreSpecial(value, field, message);
  }
  return false;
}

std::string DescribeValue(const FieldDescriptor* field) {
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
      return DescribeInteger<int32_t>();
    case FieldDescriptor::CPPTYPE_UINT32:
      return DescribeInteger<uint32_t>();
    case FieldDescriptor::CPPTYPE_INT64:
    case FieldDescriptor::CPPTYPE_UINT64:
      return "a whole number";
    case FieldDescriptor::CPPTYPE_DOUBLE:
    case FieldDescriptor::CPPTYPE_FLOAT:
      return "a number";
    case FieldDescriptor::CPPTYPE_BOOL:
      return "true or false";
    case FieldDescriptor::CPPTYPE_ENUM: {
      std::vector<std::string> names;
      for (int i = 0; i < field->enum_type()->value_count(); ++i) {
        names.push_back(field->enum_type()->value(i)->name());
      }
      return "one of " + absl::StrJoin(names, ", ");
    }
    case FieldDescriptor::CPPTYPE_STRING:
      return field->type() == FieldDescriptor::TYPE_BYTES ? "base64 in quotes" : "text in quotes";
    case FieldDescriptor::CPPTYPE_MESSAGE:
      break;
  }
  if (field->message_type()->file()->package() == "google.protobuf") {
    return absl::StrCat("a ", field->message_type()->name(), " in quotes");
  }
  return "an object, {…}";
}

}  // namespace diorama
