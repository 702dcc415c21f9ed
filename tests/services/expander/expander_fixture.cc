#include "tests/services/expander/expander_fixture.h"

#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "google/protobuf/text_format.h"

namespace diorama::expander {

void ExpanderTest::UseFacts(const std::string& lines) {
  folder_.Write("data/knowledge/test.facts", "format: 1\nsource: starter\n" + lines);
  home_.folders.data = folder_.path() / "data";
}

absl::StatusOr<v1::ExpandReply> ExpanderTest::Ask(const std::string& prompt,
                                                  const std::string& fields) {
  v1::ExpandRequest request;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(fields, &request));
  request.set_prompt(prompt);
  request.set_explain(true);
  const auto handler = Handler::Open(home_);
  if (!handler.ok()) return handler.status();
  return (*handler)->Expand(request);
}

v1::ExpandReply ExpanderTest::Expand(const std::string& prompt, const std::string& fields) {
  const absl::StatusOr<v1::ExpandReply> reply = Ask(prompt, fields);
  EXPECT_THAT(reply, IsOk()) << prompt;
  return reply.value_or(v1::ExpandReply());
}

std::vector<std::string> NamesIn(const v1::ExpandReply& reply) {
  std::vector<std::string> names;
  for (const v1::Thing& item : reply.items()) names.push_back(item.name());
  return names;
}

v1::Thing ItemIn(const v1::ExpandReply& reply, const std::string& name) {
  for (const v1::Thing& item : reply.items()) {
    if (item.name() == name) return item;
  }
  return {};
}

std::string WhyNot(const v1::ExpandReply& reply, const std::string& name) {
  for (const v1::Rejected& rejected : reply.rejected()) {
    if (rejected.name() == name) return rejected.reason();
  }
  return "";
}

std::string AmountsOf(const v1::Thing& thing) {
  std::string text;
  for (const v1::Amount& amount : thing.amounts()) {
    absl::StrAppend(&text, text.empty() ? "" : ", ");
    if (amount.per_square_metre() > 0) {
      absl::StrAppend(&text, amount.per_square_metre(), " per m2");
    } else {
      absl::StrAppend(&text, amount.count(), amount.per().empty() ? "" : " per ", amount.per());
    }
  }
  return text;
}

std::filesystem::path ConceptNetData() {
  const char* folder = std::getenv("DIORAMA_REFERENCE_DATA");
  return folder == nullptr || *folder == 0 ? "" : std::filesystem::path(folder) / "data/conceptnet";
}

}  // namespace diorama::expander
