#include "services/relations/game/rules/nickname.h"

#include <array>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/random.h"
#include "common/status.h"
#include "common/utf8.h"

namespace diorama::relations::game {
namespace {

// Control characters, line separators, and those that turn the direction of writing. UTF-8 sorts as
// code points do.
bool Disturbs(std::string_view character) {
  const auto within = [&](std::string_view first, std::string_view last) {
    return character >= first && character <= last;
  };
  return character < " " || within("\x7f", "\xc2\x9f") || within("\xe2\x80\xa8", "\xe2\x80\xae") ||
         within("\xe2\x81\xa6", "\xe2\x81\xa9");
}

}  // namespace

absl::StatusOr<std::string> ReadNickname(const std::string& text) {
  std::string nickname = text;
  absl::RemoveExtraAsciiWhitespace(&nickname);
  int count = 0;
  for (std::string_view rest = nickname; !rest.empty();) {
    const size_t size = Utf8CharacterSize(rest);
    if (size == 0 || Disturbs(rest.substr(0, size))) {
      return Invalid("nickname: use one line of visible characters");
    }
    if (++count > kMaxNicknameCharacters) {
      return Invalid("nickname: use at most ", kMaxNicknameCharacters, " characters");
    }
    rest.remove_prefix(size);
  }
  return nickname;
}

std::string MakeUpNickname(uint64_t seed) {
  constexpr std::array kMoods = {"Misty",  "Moonlit", "Amber",  "Quiet",  "Silver", "Dusky",
                                 "Nimble", "Velvet",  "Starry", "Clever", "Gentle", "Bold",
                                 "Dreamy", "Golden",  "Merry",  "Wild"};
  constexpr std::array kCreatures = {"Heron", "Cygnet", "Otter", "Firefly", "Teal",   "Grebe",
                                     "Moth",  "Newt",   "Wren",  "Plover",  "Minnow", "Owl",
                                     "Crane", "Loon",   "Vole",  "Egret"};
  Random random(seed);
  const char* mood = kMoods[random.Below(kMoods.size())];
  return absl::StrCat(mood, " ", kCreatures[random.Below(kCreatures.size())]);
}

}  // namespace diorama::relations::game
