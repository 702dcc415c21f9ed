#pragma once

#include <string>

#include "google/protobuf/message.h"

namespace diorama {

// A string, number or truth value, as it was written.
struct JsonScalar {
  enum class Type { kString, kNumber, kBool };
  Type type;
  std::string text;
};

// Sets `field`, or adds to it if it is a list. False if the value does not suit it.
bool StoreScalar(const JsonScalar& value, const google::protobuf::FieldDescriptor* field,
                 google::protobuf::Message& message);

// What one value of `field` must be: "a number", "text in quotes".
std::string DescribeValue(const google::protobuf::FieldDescriptor* field);

}  // namespace diorama
