// Writes JSON straight to text, which takes a tenth of the time of building a tree to print.
#pragma once

#include <string>
#include <string_view>

#include "glm/vec3.hpp"
#include "glm/vec4.hpp"

namespace diorama {

// The members of an object, or the items of a list.
//
//   JsonText().Set("name", "chair").Set("scale", glm::vec3(2)).Object()
class JsonText {
 public:
  // JSON that is written as it is.
  struct Raw {
    std::string text;
  };

  template <typename Value>
  JsonText& Add(const Value& value) {
    BeginItem();
    Write(value);
    return *this;
  }

  template <typename Value>
  JsonText& Set(std::string_view key, const Value& value) {
    Add(key).text_ += ':';
    Write(value);
    return *this;
  }

  // These leave out what is empty, as glTF asks.
  JsonText& SetList(std::string_view key, const JsonText& items) {
    if (items.count_ > 0) Add(key).Enclose(":[", items, ']');
    return *this;
  }
  JsonText& SetObject(std::string_view key, const JsonText& members) {
    if (members.count_ > 0) Add(key).Enclose(":{", members, '}');
    return *this;
  }

  // Adds an object to a list, and returns its index.
  int Append(const JsonText& members) {
    BeginItem();
    Enclose("{", members, '}');
    return count_ - 1;
  }

  int size() const { return count_; }
  Raw Object() const { return Between('{', '}'); }
  Raw List() const { return Between('[', ']'); }

 private:
  // Most objects then need one allocation.
  static constexpr size_t kUsualBytes = 240;

  void BeginItem() { count_++ > 0 ? text_.push_back(',') : text_.reserve(kUsualBytes); }
  void Enclose(std::string_view open, const JsonText& inner, char close) {
    text_.append(open).append(inner.text_).push_back(close);
  }
  Raw Between(char open, char close) const;

  void Write(const Raw& json) { text_ += json.text; }
  void Write(std::string_view text);  // UTF-8.
  void Write(const char* text) { Write(std::string_view(text)); }
  void Write(bool value) { text_ += value ? "true" : "false"; }
  void Write(int value);
  void Write(size_t value);
  // With the fewest digits that read back the same, and always a point or an exponent. What is not
  // finite is written as 0.
  void Write(float value);
  void Write(double value);
  void Write(glm::vec3 v) { Write(JsonText().Add(v.x).Add(v.y).Add(v.z).List()); }
  void Write(glm::vec4 v) { Write(JsonText().Add(v.x).Add(v.y).Add(v.z).Add(v.w).List()); }

  std::string text_;
  int count_ = 0;
};

}  // namespace diorama
