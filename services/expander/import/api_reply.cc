// The only file here that includes the JSON library, which is slow to compile.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/status.h"
#include "common/utf8.h"
#include "services/expander/import/assertion.h"

namespace diorama::expander {
namespace {

using Json = nlohmann::json;

// Each takes some fifty bytes to hold.
constexpr int kMaxValues = 2'000'000;
constexpr int kUnknownTerm = 404;

// Null if `json` is no object or lacks the key.
const Json& Member(const Json& json, const char* key) {
  static const Json kNull;
  const auto found = json.find(key);
  return found == json.end() ? kNull : *found;
}

// A string, or a node that names itself.
std::string IdOf(const Json& json) {
  const Json& id = json.is_string() ? json : Member(json, "@id");
  return id.is_string() ? id.get<std::string>() : "";
}

absl::StatusOr<std::string> ReadPage(const Json& page, AssertionSink& sink) {
  if (const Json& error = Member(page, "error"); !error.is_null()) {
    // The API says so with the HTTP status 200.
    if (Member(error, "status") == kUnknownTerm)
      return absl::NotFoundError("says that ConceptNet has no such term");
    return Invalid("is an error reply (", Quoted(IdOf(Member(error, "details"))),
                   "); ask the API again");
  }
  const Json& edges = Member(page, "edges");
  if (!edges.is_array()) {
    return Invalid("has no list of \"edges\"; give a reply of ConceptNet's API");
  }
  for (size_t i = 0; i < edges.size(); ++i) {
    const std::string relation = IdOf(Member(edges[i], "rel"));
    const std::string start = IdOf(Member(edges[i], "start"));
    const std::string end = IdOf(Member(edges[i], "end"));
    const Json& weight = Member(edges[i], "weight");
    if (relation.empty() || start.empty() || end.empty() ||
        !(weight.is_null() || weight.is_number())) {
      return Invalid("edges[", i,
                     "] needs \"rel\", \"start\", \"end\", and a number as its \"weight\"");
    }
    RETURN_IF_ERROR(sink.Add({relation, start, end, weight.is_null() ? 1 : weight.get<double>()}));
  }
  return IdOf(Member(Member(page, "view"), "nextPage"));
}

}  // namespace

absl::StatusOr<std::string> ReadApiReply(absl::string_view json, AssertionSink& sink) {
  const auto starts_value = [](char letter) {
    return letter == '[' || letter == ':' || letter == ',';
  };
  if (std::ranges::count_if(json, starts_value) > kMaxValues) {
    return Invalid("is over the limit of ", kMaxValues, " names and values; split it");
  }
  const Json reply = Json::parse(json.begin(), json.end(), nullptr, /*allow_exceptions=*/false);
  if (reply.is_discarded()) {
    return Invalid("is no valid JSON; if it is cut off, download it again");
  }
  if (!reply.is_array()) return ReadPage(reply, sink);
  std::string next;
  for (const Json& page : reply) {
    absl::StatusOr<std::string> read = ReadPage(page, sink);
    if (!read.ok() && !absl::IsNotFound(read.status())) return read;
    next = read.value_or("");
  }
  return next;
}

}  // namespace diorama::expander
