#include "platform/runner/server_settings.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/status.h"
#include "platform/http/tls.h"
#include "platform/telemetry/log.h"

namespace diorama {
namespace {

constexpr int kMaxProxies = 10;

Flag ChoiceFlag(const std::string& name, const std::vector<std::string>& choices,
                const std::string& help, std::string& target) {
  Flag flag = TextFlag(name, absl::StrJoin(choices, "|"), help, target);
  flag.set = [=, &target](const std::string& text) {
    target = absl::AsciiStrToLower(text);
    if (std::ranges::count(choices, target) > 0) return absl::OkStatus();
    return Invalid(name, " takes ", absl::StrJoin(choices, " or "), ", not \"", text, "\"");
  };
  return flag;
}

}  // namespace

Flags ServerSettings::MakeFlags() {
  return {
      TextFlag("--grpc", "HOST:PORT", "Serve gRPC here; port 0 is any free one", grpc),
      TextFlag("--http", "HOST:PORT", "Serve HTTP here, with /healthz, /readyz and /metrics", http),
      TextFlag("--tls-cert-file", "FILE", "Speak TLS, with this chain in PEM", tls.certificate),
      TextFlag("--tls-key-file", "FILE", "Its private key in PEM", tls.key),
      TextFlag("--tokens-file", "FILE", "Ask for these bearer tokens: CSV of name,token,scopes",
               access.tokens_file),
      SwitchFlag("--allow-unauthenticated", "Listen beyond loopback without tokens or a bus key",
                 allow_unauthenticated),
      NumberFlag("--rate-limit", "Requests a second for each token; 0 for any", 0, kMaxRate,
                 access.rate_limit),
      NumberFlag("--anonymous-rate-limit", "The same for each address of HeartESP's players", 0,
                 kMaxRate, access.anonymous_rate_limit),
      TextFlag("--origins", "LIST", "Other sites whose pages may call: https://HOST,...",
               access.origins),
      TextFlag("--hosts", "LIST", "Answer to these names alone, beside localhost", access.hosts),
      NumberFlag("--proxies", "How many in front add to X-Forwarded-For", 0, kMaxProxies,
                 access.proxies),
      ChoiceFlag("--log-format", {"json", "text"}, "Of the lines on stderr", log_format),
      ChoiceFlag("--log-calls", {"all", "failed", "none"}, "Which calls get a line", log_calls),
      SecondsFlag("--drain", "Time to finish work after SIGTERM", drain),
      SecondsFlag("--drain-delay", "Time to go on serving before that, while not ready",
                  drain_delay),
  };
}

absl::StatusOr<std::shared_ptr<Guard>> ServerSettings::Apply() const {
  ConfigureLog(log_format == "json", log_calls == "all"      ? LoggedCalls::kAll
                                     : log_calls == "failed" ? LoggedCalls::kFailed
                                                             : LoggedCalls::kNone);
  if (tls.enabled()) RETURN_IF_ERROR(TlsIdentity::Load(tls).status());
  bool http_is_local = true;
  for (const auto& [flag, address] : {std::pair("--grpc", grpc), std::pair("--http", http)}) {
    if (address.empty()) continue;
    const absl::StatusOr<bool> local = IsLoopback(address);
    if (!local.ok()) {
      return absl::Status(local.status().code(), absl::StrCat(flag, " ", local.status().message()));
    }
    if (address == http) http_is_local = *local;
    if (*local || allow_unauthenticated || !access.tokens_file.empty()) continue;
    return Invalid(flag, " ", address, " is open to other machines; give --tokens-file, or ",
                   "--allow-unauthenticated to let anyone there do anything");
  }
  return Guard::Open(access, http_is_local);
}

absl::StatusOr<bool> IsLoopback(const std::string& address) {
  ASSIGN_OR_RETURN(const Address parsed, ParseAddress(address));
  ASSIGN_OR_RETURN(const std::vector<Address> numbers, Resolve(parsed));
  return std::ranges::all_of(numbers, [](const Address& number) {
    return number.host.starts_with("127.") || number.host == "::1";
  });
}

}  // namespace diorama
