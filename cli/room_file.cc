#include "cli/room_file.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "cli/dimensions.h"
#include "common/status_macros.h"
#include "common/utf8.h"
#include "platform/files/files.h"
#include "platform/json/json.h"

namespace diorama::cli {

absl::Status ApplyRoomFile(const std::filesystem::path& path, v1::SceneRequest& request) {
  const absl::StatusOr<std::string> bytes = ReadFile(path, kMaxJsonFileBytes);
  if (!bytes.ok()) return absl::InvalidArgumentError(bytes.status().message());
  // A Room has neither of these names in it, at any depth.
  const std::string lower = absl::AsciiStrToLower(DecodeText(*bytes));
  if (!absl::StrContains(lower, "\"room\"") && !absl::StrContains(lower, "\"objects\"")) {
    return FromJson(*bytes, path.string(), *request.mutable_room());
  }
  v1::SceneRequest given;
  RETURN_IF_ERROR(FromJson(*bytes, path.string(), given));
  request.MergeFrom(given);
  return absl::OkStatus();
}

absl::Status ApplyRoomSize(const std::string& text, v1::SceneRequest& request) {
  ASSIGN_OR_RETURN(const RoomSize size, ParseRoomSize(text));
  v1::Room& room = *request.mutable_room();
  if (!room.outline().empty()) {
    return absl::InvalidArgumentError(Quoted(text) +
                                      " cannot go with an outline; give one of them");
  }
  room.set_width(size.width);
  room.set_depth(size.depth);
  if (size.height) room.set_height(*size.height);
  return absl::OkStatus();
}

}  // namespace diorama::cli
