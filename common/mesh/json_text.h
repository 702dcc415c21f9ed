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
    if (count_++ > 0) text_ += ',';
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
    return items.count_ == 0 ? *this : Set(key, items.List());
  }
  JsonText& SetObject(std::string_view key, const JsonText& members) {
    return members.count_ == 0 ? *this : Set(key, members.Object());
  }

  // Adds an object to a list, and returns its index.
  int Append(const JsonText& members) { return Add(members.Object()).count_ - 1; }

  int size() const { return count_; }
  Raw Object() const { return Between('{', '}'); }
  Raw List() const { return Between('[', ']'); }

 private:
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
