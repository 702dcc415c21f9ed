#include "pipeline/files/own_files.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <memory>

#include "absl/strings/match.h"
#include "common/status.h"
#include "common/words.h"
#include "platform/blobs/content_hash.h"
#include "platform/json/json.h"

namespace diorama::pipeline {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

constexpr size_t kGlbLengthAt = 8;
constexpr size_t kPngDataAt = 37;

// Takes out of a message what is no one's edit.
class Essence {
 public:
  explicit Essence(const std::string& json) : json_(json) {}

  std::string Of(Message& message) {
    models_.clear();
    Reduce(message);
    return ToJson(message);
  }

 private:
  bool Counts(const std::string& name) {
    const auto [known, is_new] = counts_.try_emplace(name);
    if (is_new && name != "versions" && name != "triangles") {
      known->second = absl::StrContains(json_, '"' + name + "\":");
    }
    return known->second;
  }

  void Reduce(Message& message) {
    const google::protobuf::Reflection& fields = *message.GetReflection();
    std::vector<const FieldDescriptor*> given;
    fields.ListFields(message, &given);
    for (const FieldDescriptor* field : given) {
      if (!Counts(field->name())) {
        fields.ClearField(&message, field);
      } else if (field->is_repeated()) {
        for (int i = 0; field->message_type() != nullptr && i < fields.FieldSize(message, field);
             ++i) {
          Reduce(*fields.MutableRepeatedMessage(&message, field, i));
        }
      } else if (field->message_type() != nullptr) {
        Reduce(*fields.MutableMessage(&message, field));
      } else if (field->type() == FieldDescriptor::TYPE_STRING &&
                 IsContentHash(fields.GetString(message, field))) {
        const auto model = models_.try_emplace(fields.GetString(message, field), models_.size());
        fields.SetString(&message, field, std::to_string(model.first->second));
      }
    }
  }

  const std::string& json_;
  std::map<std::string, bool> counts_;
  std::map<std::string, size_t> models_;  // By hash, in order of first sight.
};

// Whether `json` says what `message` does, apart from what changes with a release: versions, the
// hashes of models, and fields that are new.
bool IsSameContent(const std::string& json, const Message& message) {
  const std::unique_ptr<Message> old(message.New());
  // Nothing of ours has comments, and the reader would pass over them.
  if (!absl::StrContains(json, "\"placements\":") || absl::StrContains(json, " //") ||
      absl::StrContains(json, "\n//") || !FromJson(json, "", *old).ok()) {
    return false;
  }
  const std::unique_ptr<Message> fresh(message.New());
  fresh->CopyFrom(message);
  Essence essence(json);
  return essence.Of(*old) == essence.Of(*fresh);
}

// From its prompt and seed, with or without its size.
bool CanRemake(const std::string& json, SceneMaker& maker) {
  v1::Scene old;
  if (!FromJson(json, "", old).ok()) return false;
  v1::GenerateRequest request;
  v1::SceneRequest& scene = *request.mutable_scene();
  scene.set_prompt(old.prompt());
  scene.set_seed(old.seed());
  const auto gives_it = [&] {
    const auto made = maker.Make(request, {});
    return made.ok() && IsSameContent(json, made->scene);
  };
  if (gives_it()) return true;
  scene.mutable_room()->set_width(old.room().width());
  scene.mutable_room()->set_depth(old.room().depth());
  return gives_it();
}

}  // namespace

Output OutputOf(MadeScene& made, const std::string& stem, const Message& subject, bool with_json,
                SceneMaker* maker) {
  Output output{stem, subject, std::move(made.others), maker == nullptr};
  if (!made.scene.has_cast()) output.maker = maker;
  for (OutputFile& file : output.files) {
    if (file.name.ends_with(".tmj")) file.name = stem + ".tmj";
  }
  if (!made.glb.empty()) output.files.push_back({stem + ".glb", std::move(made.glb)});
  if (!made.picture.empty()) output.files.push_back({stem + ".png", std::move(made.picture)});
  if (with_json) output.files.push_back({stem + ".json", ToJson(subject)});
  return output;
}

bool IsWhole(std::string_view name, std::string_view bytes) {
  if (name.ends_with(".glb")) {
    uint32_t length = 0;
    if (!bytes.starts_with("glTF") || bytes.size() < kGlbLengthAt + sizeof length) return false;
    std::memcpy(&length, &bytes[kGlbLengthAt], sizeof length);
    return length == bytes.size();
  }
  if (name.ends_with(".png")) {
    return bytes.starts_with("\x89PNG") && bytes.ends_with("IEND\xAE\x42\x60\x82");
  }
  // A slip in an edit is no damage, so this does not parse it.
  const std::string text = DecodeFile(bytes, "").value_or("");
  return !absl::StrContains(text, '\0') && absl::StrContains(text, '{') &&
         (std::ranges::count(text, '{') == std::ranges::count(text, '}') ||
          absl::StrContains(text, "\n}"));
}

bool HasOurMark(std::string_view name, std::string_view bytes) {
  if (name.ends_with(".glb"))
    return bytes.find(R"("generator":"Diorama")") != std::string_view::npos;
  if (name.ends_with(".png")) {
    // EncodePng's own chunk, or the start of the data as 0.1.0 packed it.
    const std::string_view chunk = bytes.substr(std::min(kPngDataAt, bytes.size()));
    return chunk.starts_with("diRA") || chunk.starts_with("IDAT\x78\x5E");
  }
  return name.ends_with(".tmj") && bytes.starts_with(R"({"type":"map",)");
}

absl::StatusOr<std::map<std::string, std::string>> FilesToReplace(const Output& output,
                                                                  const Existing& existing,
                                                                  bool overwrite) {
  const std::string json = output.stem + ".json";
  std::vector<std::string> names = {json, output.stem + ".glb", output.stem + ".png"};
  for (const auto& [name, hash] : existing.written) AddName(names, name);
  for (const OutputFile& file : output.files) AddName(names, file.name);

  std::map<std::string, std::string> found;
  // Where there is no record, our mark is trusted only beside a JSON file that vouches for it.
  bool trusts_mark = output.is_given || existing.is_catalogued;
  for (const std::string& name : names) {
    const auto fresh = std::ranges::find(output.files, name, &OutputFile::name);
    if (name == json && output.is_given && fresh == output.files.end()) continue;
    const absl::StatusOr<std::string> bytes = existing.read(name);
    if (!bytes.ok()) continue;
    const std::string& hash = found[name] = ContentHash(*bytes);
    const auto written = existing.written.find(name);
    const bool is_recorded = written != existing.written.end();
    if (overwrite || bytes->empty() || (is_recorded && written->second == hash)) continue;

    bool is_ours = fresh != output.files.end() && fresh->bytes.starts_with(*bytes);
    if (name == json) {
      is_ours = is_ours || IsSameContent(*bytes, output.subject) ||
                (output.maker != nullptr && CanRemake(*bytes, *output.maker));
      trusts_mark = is_ours;
    } else if (!is_recorded && trusts_mark) {
      is_ours = is_ours || (IsWhole(name, *bytes) && HasOurMark(name, *bytes));
    }
    if (is_ours) continue;
    return Invalid(name, ": ",
                   is_recorded ? "has changed since Diorama wrote it" : "may be someone's own work",
                   ", and would be ", fresh == output.files.end() ? "out of date" : "lost",
                   "; move it, ", output.cure);
  }
  return found;
}

}  // namespace diorama::pipeline
