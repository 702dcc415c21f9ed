#include "platform/runner/flags.h"

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/status.h"
#include "platform/config/folders.h"

namespace diorama {
namespace {

constexpr double kMinSeconds = 0.1;
constexpr double kMaxSeconds = 366.0 * 24 * 3600;

std::string WithDefault(const std::string& help, const absl::AlphaNum& value) {
  return value.size() == 0 ? help : absl::StrCat(help, " (default ", value, ")");
}

}  // namespace

Flags Join(Flags first, const Flags& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Flag TextFlag(std::string name, std::string value, const std::string& help, std::string& target) {
  return {std::move(name), std::move(value), WithDefault(help, target),
          [&target](const std::string& text) {
            target = text;
            return absl::OkStatus();
          }};
}

Flag NumberFlag(std::string name, const std::string& help, int low, int high, int& target) {
  const std::string takes = absl::StrCat(name, " takes a whole number from ", low, " to ", high);
  return {std::move(name), "N", WithDefault(help, target), [=, &target](const std::string& text) {
            const bool suits = absl::SimpleAtoi(text, &target) && target >= low && target <= high;
            return suits ? absl::OkStatus() : Invalid(takes, ", not \"", text, "\"");
          }};
}

Flag SwitchFlag(std::string name, std::string help, bool& target) {
  const std::string takes = name + " takes true or false";
  return {std::move(name), "", std::move(help), [=, &target](const std::string& text) {
            return absl::SimpleAtob(text, &target) ? absl::OkStatus()
                                                   : Invalid(takes, ", not \"", text, "\"");
          }};
}

Flag SecondsFlag(std::string name, const std::string& help, std::chrono::milliseconds& target) {
  using Seconds = std::chrono::duration<double>;
  const double least = target.count() == 0 ? 0 : kMinSeconds;
  const std::string takes = absl::StrCat(name, " takes seconds, from ", least, " to a year");
  return {std::move(name), "SECONDS", WithDefault(help, Seconds(target).count()),
          [=, &target](const std::string& text) {
            double count = 0;
            if (!absl::SimpleAtod(text, &count) || !(count >= least && count <= kMaxSeconds)) {
              return Invalid(takes, ", not \"", text, "\"");
            }
            target = std::chrono::round<std::chrono::milliseconds>(Seconds(count));
            return absl::OkStatus();
          }};
}

std::string VariableOf(const std::string& flag) {
  return "DIORAMA_" + absl::AsciiStrToUpper(absl::StrReplaceAll(flag.substr(2), {{"-", "_"}}));
}

absl::Status SetFlags(const Flags& flags,
                      const std::function<std::optional<std::string>(const std::string&)>& given) {
  for (const Flag& flag : flags) {
    const std::string variable = VariableOf(flag.name);
    if (const std::optional<std::string> text = given(flag.name)) {
      RETURN_IF_ERROR(flag.set(*text));
    } else if (const std::string value = Variable(variable); !value.empty()) {
      const absl::Status status = flag.set(value);
      if (!status.ok()) return {status.code(), absl::StrCat(variable, ": ", status.message())};
    }
  }
  return absl::OkStatus();
}

}  // namespace diorama
