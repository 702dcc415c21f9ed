#include "platform/telemetry/trace.h"

#include <algorithm>
#include <random>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace diorama {
namespace {

constexpr size_t kMaxRequestIdBytes = 128;
// "00-<32 digits of trace>-<16 of parent>-<2 of flags>"
constexpr size_t kTraceparentBytes = 55;

thread_local const Trace* current = nullptr;

std::string RandomSpanId() {
  thread_local std::mt19937_64 random = [] {
    std::random_device device;
    std::seed_seq seed{device(), device(), device(), device()};
    return std::mt19937_64(seed);
  }();
  return absl::StrCat(absl::Hex(random() | 1, absl::kZeroPad16));
}

bool IsHex(std::string_view text) {
  return text.find_first_not_of("0123456789abcdef") == text.npos;
}

bool IsId(std::string_view text) { return IsHex(text) && text.find_first_not_of('0') != text.npos; }

bool IsTraceparent(std::string_view text) {
  if (text.size() < kTraceparentBytes || text.starts_with("ff")) return false;
  // Only a later version of the standard may add fields.
  if (text.size() > kTraceparentBytes && (text.starts_with("00") || text[55] != '-')) return false;
  return text[2] == '-' && text[35] == '-' && text[52] == '-' && IsHex(text.substr(0, 2)) &&
         IsId(text.substr(3, 32)) && IsId(text.substr(36, 16)) && IsHex(text.substr(53, 2));
}

bool IsRequestId(std::string_view text) {
  return !text.empty() && text.size() <= kMaxRequestIdBytes &&
         std::ranges::all_of(text, absl::ascii_isgraph);
}

}  // namespace

Trace Trace::Continue(std::string_view request_id, std::string_view traceparent) {
  const bool continues = IsTraceparent(traceparent);
  const std::string id =
      continues ? std::string(traceparent.substr(3, 32)) : RandomSpanId() + RandomSpanId();
  const std::string flags = continues ? std::string(traceparent.substr(53, 2)) : "00";
  return {IsRequestId(request_id) ? std::string(request_id) : id,
          absl::StrCat("00-", id, "-", RandomSpanId(), "-", flags)};
}

TraceScope::TraceScope(const Trace& trace) : outer_(std::exchange(current, &trace)) {}

TraceScope::~TraceScope() { current = outer_; }

const Trace* TraceScope::Current() { return current; }

}  // namespace diorama
