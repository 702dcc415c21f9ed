#include "pipeline/batch/written_direction.h"

#include <limits>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "common/camera_words.h"
#include "common/missing_models.h"
#include "common/status.h"
#include "common/whole_number.h"
#include "common/words.h"

namespace diorama::pipeline {

absl::Status ApplyDirection(const std::string& field, const std::string& text,
                            v1::SceneRequest& request) {
  const std::string word = absl::AsciiStrToLower(absl::StripAsciiWhitespace(DecodeText(text)));
  if (word.empty()) return Invalid(field, " is empty; give a value, or leave it out");
  if (field == "extent") {
    if (word != "room" && word != "building" && word != "site") {
      return Invalid("extent ", Quoted(word), " is unknown; choose room, building or site");
    }
    request.set_extent(word == "room"   ? v1::Brief::ROOM
                       : word == "site" ? v1::Brief::SITE
                                        : v1::Brief::BUILDING);
  } else if (field == "interiors") {
    const bool is_yes = word == "yes" || word == "true";
    if (!is_yes && word != "no" && word != "false")
      return Invalid("interiors ", Quoted(word), " is unknown; choose yes or no");
    request.set_interiors(is_yes);
  } else if (field == "markers") {
    request.clear_markers();
    request.add_markers(word);
  } else if (field == "way_width") {
    double metres = 0;
    const std::string number = absl::StrReplaceAll(absl::StripSuffix(word, "m"), {{",", "."}});
    if (!absl::SimpleAtod(number, &metres) || metres == 0) {
      return Invalid("the width of ways ", Quoted(word), " needs a number of metres, like 1.2");
    }
    request.set_way_width(metres);
  } else if (field == "missing") {
    request.mutable_models()->set_missing(word);
    RETURN_IF_ERROR(OmitsMissing(request.models()).status());
  } else if (field == "look_seed") {
    const std::optional<uint32_t> seed = ParseWholeNumber(word);
    if (!seed) {
      return Invalid("the look's seed ", Quoted(word), " must be plain digits from 0 to ",
                     std::numeric_limits<uint32_t>::max());
    }
    request.set_look_seed(*seed);
  } else {
    v1::SceneRequest::GetReflection()->SetString(
        &request, v1::SceneRequest::descriptor()->FindFieldByName(field), word);
  }
  return ReadCamera(request.camera()).status();
}

}  // namespace diorama::pipeline
