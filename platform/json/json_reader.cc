#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "common/status.h"
#include "common/utf8.h"
#include "common/words.h"
#include "google/protobuf/message.h"
#include "nlohmann/json.hpp"
#include "platform/files/files.h"
#include "platform/json/json.h"
#include "platform/rpc/message_items.h"

namespace diorama {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// A string, number or truth value, as it was written.
struct JsonScalar {
  enum class Type { kString, kNumber, kBool };
  Type type;
  std::string text;
};

std::optional<double> AsReal(const JsonScalar& value) {
  double real = 0;
  return absl::SimpleAtod(value.text, &real) ? std::optional(real) : std::nullopt;
}

// 3.0 and 1e3 are whole numbers too.
template <typename Integer>
std::optional<Integer> AsInteger(const JsonScalar& value) {
  if (Integer integer = 0; absl::SimpleAtoi(value.text, &integer)) return integer;
  const std::optional<double> real = AsReal(value);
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

template <typename Integer>
std::string DescribeInteger() {
  return absl::StrCat("a whole number from ", std::numeric_limits<Integer>::min(), " to ",
                      std::numeric_limits<Integer>::max());
}

// Sets `field`, or adds to it if it is a list. False if the value does not suit it.
bool StoreScalar(const JsonScalar& value, const FieldDescriptor* field, Message& message) {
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
      return store(AsReal(value), &Reflection::SetDouble, &Reflection::AddDouble);
    case FieldDescriptor::CPPTYPE_BOOL:
      return store(AsBool(value), &Reflection::SetBool, &Reflection::AddBool);
    case FieldDescriptor::CPPTYPE_ENUM:
      return store(AsEnum(value, field), &Reflection::SetEnumValue, &Reflection::AddEnumValue);
    case FieldDescriptor::CPPTYPE_STRING:
      return store(AsString(value, field), &Reflection::SetString, &Reflection::AddString);
    default:
      return false;
  }
}

// What one value of `field` must be: "a number", "text in quotes".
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
    default:
      return "an object, {…}";
  }
}

// The highest `format` of any stored message. An unknown field in a later one is no misspelling.
constexpr int kNewestFormat = 1;

// Lets us see how far the parser has read, which it tells only for errors of its own.
struct WatchedIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  reference operator*() const { return *at; }
  WatchedIterator& operator++() {
    *last_read = at++;
    return *this;
  }
  bool operator==(const WatchedIterator& other) const { return at == other.at; }

  const char* at;
  const char** last_read;
};

std::string FoldName(const std::string& name) {
  std::string folded = absl::AsciiStrToLower(name);
  std::erase(folded, '_');
  return folded;
}

const FieldDescriptor* FindField(const google::protobuf::Descriptor& type, const std::string& key) {
  if (const FieldDescriptor* field = type.FindFieldByName(key)) return field;
  const std::string folded = FoldName(key);
  for (int i = 0; i < type.field_count(); ++i) {
    if (FoldName(type.field(i)->name()) == folded) return type.field(i);
  }
  return nullptr;
}

// `what` is the library's "[id] parse error at …: syntax error while … - CAUSE; last read: …", and
// `token` is what it had read of late.
std::string SyntaxFault(const std::string& what, const std::string& token) {
  const size_t dash = what.find(" - ");
  if (dash == std::string::npos) return "a number is too large";
  const std::string cause = what.substr(dash + 3, what.find("; last read") - dash - 3);
  if (cause == "invalid literal") {
    return "a value must be a finite number, \"text\", true, false or null";
  }
  const bool closes = token.ends_with('}') || token.ends_with(']');
  const size_t mark = token.find_last_of(",:\"{[]}", token.size() - 2);
  return closes && mark != std::string::npos && token[mark] == ',' &&
                 cause.starts_with("unexpected")
             ? "remove the comma before the bracket"
             : cause;
}

// Blanks the fence of Markdown that the text was pasted from, and keeps its lines where they are.
std::string WithoutFence(std::string text) {
  constexpr std::string_view kFence = "```";
  if (!text.starts_with(kFence)) return text;
  text.erase(0, text.find_first_of("\r\n"));
  absl::StripTrailingAsciiWhitespace(&text);
  if (text.ends_with(kFence)) text.resize(text.size() - kFence.size());
  return text;
}

// Fills a message from the parser's events. It stops at the first that does not suit the message,
// so nesting is no deeper than the message's own.
class MessageBuilder {
 public:
  MessageBuilder(Message& root, JsonExtras* extras) : root_(root), extras_(extras) {}

  const std::string& error() const { return error_; }

  bool null() { return (!open_.empty() && !open_.back().in_list) || Mismatch("null"); }
  bool boolean(bool value) { return Store({JsonScalar::Type::kBool, value ? "true" : "false"}); }
  bool number_integer(int64_t value) { return number_float(0, absl::StrCat(value)); }
  bool number_unsigned(uint64_t value) { return number_float(0, absl::StrCat(value)); }
  bool number_float(double /*value*/, const std::string& text) {
    return Store({JsonScalar::Type::kNumber, text});
  }
  bool string(std::string& text) { return Store({JsonScalar::Type::kString, std::move(text)}); }
  bool binary(nlohmann::json::binary_t& /*bytes*/) { return Mismatch("bytes"); }

  bool start_object(size_t /*size*/) {
    if (open_.empty()) {
      open_.push_back({.message = &root_});
      return true;
    }
    if (extra_ != nullptr) return Mismatch("an object");
    if (!CountItem()) return false;
    Object& parent = open_.back();
    const FieldDescriptor* field = parent.field;
    if (field->message_type() == nullptr || WantsList()) return Mismatch("an object");
    const auto& reflection = *parent.message->GetReflection();
    open_.push_back({.message = parent.in_list ? reflection.AddMessage(parent.message, field)
                                               : reflection.MutableMessage(parent.message, field)});
    return true;
  }

  bool key(std::string& name) {
    Object& object = open_.back();
    extra_ = nullptr;
    if (extras_ != nullptr && open_.size() == 1 && extras_->contains(FoldName(name))) {
      extra_ = &*extras_->find(FoldName(name));
      object.field = nullptr;
      return extra_->second.empty() || Fail(extra_->first + ": is given twice; keep one");
    }
    const auto& type = *object.message->GetDescriptor();
    object.field = FindField(type, name);
    if (object.field == nullptr) {
      if (const int format = NewestFormatOfOpenObjects(); format > kNewestFormat) {
        return Fail(absl::StrCat("has format ", format, " and this release reads format ",
                                 kNewestFormat, "; update Diorama"));
      }
      std::vector<std::string> names;
      for (int i = 0; i < type.field_count(); ++i) names.push_back(type.field(i)->name());
      return Fail(absl::StrCat("unknown field ", Quoted(name), SuggestOrList(name, names)));
    }
    if (std::ranges::count(object.seen, object.field) > 0) return Fail("is given twice; keep one");
    object.seen.push_back(object.field);
    return true;
  }

  bool end_object() {
    open_.pop_back();
    if (!open_.empty()) ++open_.back().index;
    return true;
  }

  bool start_array(size_t /*size*/) {
    if (open_.empty() || extra_ != nullptr || !WantsList()) return Mismatch("a list");
    open_.back().in_list = true;
    open_.back().index = 0;
    return true;
  }

  bool end_array() {
    open_.back().in_list = false;
    return true;
  }

  bool parse_error(size_t /*position*/, const std::string& token,
                   const nlohmann::json::exception& exception) {
    const std::string cause = SyntaxFault(exception.what(), token);
    constexpr size_t kContextBytes = 20;
    std::string near =
        absl::StrReplaceAll(token, {{"<U+000A>", " "}, {"<U+000D>", " "}, {"<U+0009>", " "}});
    absl::RemoveExtraAsciiWhitespace(&near);
    near.erase(0, near.size() - std::min(near.size(), kContextBytes));
    return Fail(
        absl::StrCat("not valid JSON", near.empty() ? "" : " near " + Quoted(near), ": ", cause));
  }

 private:
  struct Object {
    Message* message = nullptr;
    const FieldDescriptor* field = nullptr;  // Of the latest key.
    std::vector<const FieldDescriptor*> seen;
    bool in_list = false;
    int index = 0;
  };

  int NewestFormatOfOpenObjects() const {
    int newest = 0;
    for (const Object& object : open_) {
      const Message* message = object.message;
      const FieldDescriptor* field = message->GetDescriptor()->FindFieldByName("format");
      if (field == nullptr || field->type() != FieldDescriptor::TYPE_INT32) continue;
      newest = std::max(newest, message->GetReflection()->GetInt32(*message, field));
    }
    return newest;
  }

  bool WantsList() const { return open_.back().field->is_repeated() && !open_.back().in_list; }

  bool CountItem() {
    return ++items_ <= kMaxMessageItems ||
           Fail(absl::StrCat("is past the limit of ", kMaxMessageItems,
                             " items in all; split the work"));
  }

  bool Store(const JsonScalar& value) {
    if (extra_ != nullptr) {
      extra_->second = value.text;
      return true;
    }
    if (open_.empty() || WantsList() ||
        !StoreScalar(value, open_.back().field, *open_.back().message)) {
      return Mismatch(value.type == JsonScalar::Type::kString ? Quoted(value.text)
                                                              : value.text.substr(0, 30));
    }
    if (open_.back().in_list && value.type == JsonScalar::Type::kString && !CountItem())
      return false;
    ++open_.back().index;
    return true;
  }

  bool Mismatch(const std::string& found) {
    if (extra_ != nullptr) return Fail(extra_->first + ": must be text or a number, not " + found);
    const std::string wanted = open_.empty() ? "an object, {…}"
                               : WantsList() ? "a list, […]"
                                             : DescribeValue(open_.back().field);
    return Fail(absl::StrCat("must be ", wanted, ", not ", found));
  }

  bool Fail(const std::string& problem) {
    for (const Object& object : open_) {
      if (object.field == nullptr) continue;
      absl::StrAppend(&error_, error_.empty() ? "" : ".", object.field->name());
      if (object.in_list) absl::StrAppend(&error_, "[", object.index, "]");
    }
    absl::StrAppend(&error_, error_.empty() ? "" : ": ", problem);
    return false;
  }

  Message& root_;
  JsonExtras* extras_;
  JsonExtras::value_type* extra_ = nullptr;  // If the latest key is one of them.
  std::vector<Object> open_;
  int items_ = 0;
  std::string error_;
};

}  // namespace

absl::Status FromJson(std::string_view text, std::string_view source, Message& message,
                      int first_line, JsonExtras* extras) {
  message.Clear();
  ASSIGN_OR_RETURN(std::string utf8, DecodeFile(text, source));
  const std::string decoded = WithoutFence(std::move(utf8));
  if (absl::StripAsciiWhitespace(decoded).empty()) {
    return Invalid(std::string(source) + ": is empty; it needs a JSON object");
  }
  const char* const start = decoded.data();
  const char* last_read = start;
  MessageBuilder builder(message, extras);
  if (nlohmann::json::sax_parse(WatchedIterator{start, &last_read},
                                WatchedIterator{start + decoded.size(), &last_read}, &builder,
                                nlohmann::json::input_format_t::json, /*strict=*/true,
                                /*ignore_comments=*/true)) {
    return absl::OkStatus();
  }
  message.Clear();
  return Invalid(std::string(source), ":", first_line + std::count(start, last_read, '\n'), ": ",
                 builder.error());
}

absl::Status ReadJsonFile(const std::filesystem::path& path, Message& message) {
  const absl::StatusOr<std::string> text = ReadFile(path, kMaxJsonFileBytes);
  if (!text.ok()) return Invalid(text.status().message());
  return FromJson(*text, path.string(), message);
}

}  // namespace diorama
