#include "services/assets/model_source.h"

#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace diorama::assets {
namespace {

bool ReadField(const std::string& key, const std::string& value, ModelSource& source) {
  Rendition& rendition = source.rendition;
  if (key == "era") return absl::SimpleAtoi(value, &rendition.era) && rendition.era >= 0;
  if (key == "is") {
    rendition.kinds.push_back(value);
  } else if (key == "shows") {
    rendition.shows = absl::StrReplaceAll(value, {{"%3B", ";"}, {"%25", "%"}});
  } else if (key == "broken") {
    rendition.broken = true;
  } else {
    return ReadFinishField(key, value, source.finish);
  }
  return true;
}

}  // namespace

std::string SourceText(const std::string& id, const Rendition& rendition) {
  std::string fields = rendition.turned        ? "turned"
                       : rendition.variant > 0 ? absl::StrCat(rendition.variant)
                                               : "";
  if (rendition.era >= 0) absl::StrAppend(&fields, ";era=", rendition.era);
  for (const std::string& kind : rendition.kinds) absl::StrAppend(&fields, ";is=", kind);
  if (rendition.broken) fields += ";broken";
  if (!rendition.shows.empty()) {
    absl::StrAppend(&fields,
                    ";shows=", absl::StrReplaceAll(rendition.shows, {{";", "%3B"}, {"%", "%25"}}));
  }
  return fields.empty() ? id : absl::StrCat(id, "#", fields);
}

std::string FinishedSource(const std::string& unfinished, const Finish& finish) {
  const std::string fields = FinishText(finish);
  const bool needs_mark = !fields.empty() && unfinished.find('#') == std::string::npos;
  return absl::StrCat(unfinished, needs_mark ? "#" : "", fields);
}

std::optional<ModelSource> ParseSource(const std::string& text) {
  const size_t mark = text.find('#');
  ModelSource source{text.substr(0, mark)};
  if (mark == std::string::npos) return source;
  const std::vector<std::string> fields = absl::StrSplit(text.substr(mark + 1), ';');
  Rendition& rendition = source.rendition;
  rendition.turned = fields.front() == "turned";
  const bool is_plain = rendition.turned || (fields.front().empty() && fields.size() > 1);
  if (!is_plain && !absl::SimpleAtoi(fields.front(), &rendition.variant)) return std::nullopt;
  for (size_t i = 1; i < fields.size(); ++i) {
    const std::pair<std::string, std::string> field =
        absl::StrSplit(fields[i], absl::MaxSplits('=', 1));
    if (!ReadField(field.first, field.second, source)) return std::nullopt;
  }
  return source;
}

}  // namespace diorama::assets
