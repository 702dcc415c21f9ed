#include "platform/access/sites.h"

#include <arpa/inet.h>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/status.h"
#include "common/utf8.h"

namespace diorama {
namespace {

std::set<std::string> ItemsOf(const std::string& list) {
  std::set<std::string> items;
  for (const absl::string_view item : absl::StrSplit(list, ',', absl::SkipWhitespace())) {
    items.insert(absl::AsciiStrToLower(absl::StripSuffix(absl::StripAsciiWhitespace(item), "/")));
  }
  return items;
}

// "host:port" of "https://host:port", and empty if it is no origin.
std::string AuthorityOf(absl::string_view origin) {
  const bool has_scheme =
      absl::ConsumePrefix(&origin, "http://") || absl::ConsumePrefix(&origin, "https://");
  return has_scheme && origin.find_first_of("/* ") == origin.npos ? std::string(origin) : "";
}

std::string WithoutPort(const std::string& host) {
  return host.ends_with(']') ? host : host.substr(0, host.rfind(':'));
}

}  // namespace

absl::StatusOr<Sites> Sites::Make(const std::string& origins, const std::string& hosts,
                                  bool local) {
  Sites sites;
  sites.origins_ = ItemsOf(origins);
  for (const std::string& origin : sites.origins_) {
    if (!AuthorityOf(origin).empty()) continue;
    return Invalid("--origins " + Quoted(origin) + " needs the form https://HOST[:PORT]");
  }
  for (const std::string& host : ItemsOf(hosts)) {
    if (host.find_first_of("/* ") != host.npos) {
      return Invalid("--hosts " + Quoted(host) + " must be a plain host name");
    }
    sites.hosts_.insert(WithoutPort(host));
  }
  sites.checks_host_ = local || !sites.hosts_.empty();
  return sites;
}

absl::Status Sites::Check(Caller& caller) const {
  const std::string host = absl::AsciiStrToLower(caller.Header("host"));
  if (!AnswersTo(WithoutPort(host))) {
    return absl::PermissionDeniedError("this server does not answer to the name " + Quoted(host) +
                                       "; list it in --hosts");
  }
  if (!origins_.empty()) caller.reply_headers.emplace_back("Vary", "Origin");
  const std::string origin = absl::AsciiStrToLower(caller.Header("origin"));
  if (origins_.contains(origin)) {
    caller.reply_headers.emplace_back("Access-Control-Allow-Origin", origin);
    caller.reply_headers.emplace_back("Access-Control-Expose-Headers", "*");
    return absl::OkStatus();
  }
  // A browser that says where a request is from knows better than Host, which a proxy may change.
  const std::string site = caller.Header("sec-fetch-site");
  const bool is_own = site.empty()
                          ? origin.empty() || (!host.empty() && AuthorityOf(origin) == host)
                          : site == "same-origin" || site == "none";
  if (is_own) return absl::OkStatus();
  return absl::PermissionDeniedError(
      "a page of another origin may not call this server; list it in --origins");
}

std::optional<HttpResponse> Sites::Preflight(const HttpRequest& request) const {
  if (request.method != "OPTIONS" || request.Header("origin").empty()) return std::nullopt;
  if (const absl::Status status = Check(*request.call.caller); !status.ok()) {
    return ErrorResponse(status);
  }
  return HttpResponse{.headers = {{"Access-Control-Allow-Methods", "*"},
                                  {"Access-Control-Allow-Headers", "Authorization, *"},
                                  {"Access-Control-Max-Age", "600"}}};
}

bool Sites::AnswersTo(const std::string& host) const {
  // Whoever owns a name can make it stand for 127.0.0.1, but not a number, nor localhost.
  in_addr number{};
  return !checks_host_ || host.empty() || host == "localhost" || host.ends_with(".localhost") ||
         host.starts_with('[') || inet_pton(AF_INET, host.c_str(), &number) == 1 ||
         hosts_.contains(host);
}

}  // namespace diorama
