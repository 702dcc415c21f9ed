#include "platform/rpc/caller.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "platform/rpc/effort.h"

namespace diorama {

std::string Caller::Header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

void Introduce(Caller caller, Call& call) {
  call.trace = Trace::Continue(caller.Header("x-request-id"), caller.Header("traceparent"));
  caller.reply_headers.emplace_back("X-Request-Id", call.trace.request_id);
  call.caller = std::make_shared<Caller>(std::move(caller));
  call.effort = std::make_shared<Effort>();
}

std::string ClientAddress(const Call& call) { return call.caller ? call.caller->address : ""; }

std::string Cookie(const Call& call, const std::string& name) {
  if (!call.caller) return "";
  for (absl::string_view cookie : absl::StrSplit(call.caller->Header("cookie"), ';')) {
    cookie = absl::StripAsciiWhitespace(cookie);
    if (absl::ConsumePrefix(&cookie, name + "=")) return std::string(cookie);
  }
  return "";
}

void SetCookie(const Call& call, const std::string& name, const std::string& value,
               std::chrono::seconds lifetime) {
  const auto is_plain = [](char letter) {
    return absl::ascii_isalnum(letter) || letter == '.' || letter == '-' || letter == '_';
  };
  if (!call.caller || !std::ranges::all_of(name + value, is_plain)) return;
  call.caller->reply_headers.emplace_back(
      "Set-Cookie",
      absl::StrCat(name, "=", value, "; Path=/; Max-Age=", lifetime.count(),
                   "; HttpOnly; SameSite=Lax", call.caller->encrypted ? "; Secure" : ""));
}

}  // namespace diorama
