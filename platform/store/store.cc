#include "platform/store/store.h"

#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "common/status.h"

namespace diorama {

Change& Change::Expect(std::string key, std::optional<std::string> value) {
  expectations.push_back({std::move(key), std::move(value)});
  return *this;
}

Change& Change::Put(std::string key, std::string value, std::chrono::milliseconds lifetime) {
  writes.push_back({Verb::kPut, std::move(key), std::move(value), lifetime});
  return *this;
}

Change& Change::Delete(std::string key) {
  writes.push_back({Verb::kDelete, std::move(key)});
  return *this;
}

Change& Change::Append(std::string stream, std::string value) {
  writes.push_back({Verb::kAppend, std::move(stream), std::move(value)});
  return *this;
}

Change& Change::Remove(std::string stream, std::string id) {
  writes.push_back({Verb::kRemove, std::move(stream), std::move(id)});
  return *this;
}

Change& Change::Drop(std::string stream) {
  writes.push_back({Verb::kDrop, std::move(stream)});
  return *this;
}

absl::StatusOr<std::optional<std::string>> Store::Get(const std::string& key) {
  ASSIGN_OR_RETURN(Values values, GetMany({key}));
  return std::move(values.front());
}

absl::Status CheckEntryId(const std::string& id) {
  for (const absl::string_view part : absl::StrSplit(id, absl::MaxSplits('-', 1))) {
    if (int64_t number = 0;
        part.find_first_not_of("0123456789") != part.npos || !absl::SimpleAtoi(part, &number)) {
      return absl::InvalidArgumentError("that is no position in a stream");
    }
  }
  return absl::OkStatus();
}

}  // namespace diorama
