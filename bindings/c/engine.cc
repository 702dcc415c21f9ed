#include "bindings/c/engine.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/parallel.h"
#include "common/status.h"
#include "common/utf8.h"
#include "common/words.h"
#include "pipeline/editing/edit_scene.h"
#include "pipeline/files/output_folder.h"
#include "pipeline/files/saved_scene.h"
#include "pipeline/request_limits.h"
#include "platform/config/environment.h"
#include "platform/files/files.h"
#include "platform/json/json.h"
#include "services/mediator/bind.h"

namespace diorama::library {
namespace {

using google::protobuf::Message;
using google::protobuf::MethodDescriptor;

constexpr char kSessions[] = "Mediator";

absl::Status CheckSize(std::string_view json, const std::string& name, size_t most) {
  if (json.size() <= most) return absl::OkStatus();
  return Invalid(name, ": is over the limit of ", most, " bytes");
}

absl::Status Read(std::string_view json, const char* name, Message& message) {
  RETURN_IF_ERROR(CheckSize(json, name, kMaxMessageBytes));
  return FromJson(json, name, message);
}

// For a request whose scene is another argument.
template <typename Request>
absl::Status ReadWithoutScene(std::string_view json, const char* name, Request& request) {
  RETURN_IF_ERROR(Read(json, name, request));
  if (!request.has_scene()) return absl::OkStatus();
  return Invalid(name, ": leave out \"scene\"; diorama_load reads a saved one");
}

absl::StatusOr<Answer> AnswerWith(absl::StatusOr<v1::Scene> scene) {
  RETURN_IF_ERROR(scene.status());
  Answer answer{.notes = {scene->notes().begin(), scene->notes().end()}};
  ASSIGN_OR_RETURN(answer.scene, HeldScene::Of(*std::move(scene)));
  return answer;
}

// The renderer's are left out, as they answer with hashes that only diorama_render can fetch.
absl::StatusOr<const MethodDescriptor*> FindMethod(const std::string& name) {
  std::vector<std::string> names;
  for (const char* service : {kSessions, "Stories", "Expander", "Relations", "Assets", "Placer"}) {
    const auto* methods = google::protobuf::DescriptorPool::generated_pool()->FindServiceByName(
        absl::StrCat("diorama.v1.", service));
    for (int i = 0; i < methods->method_count(); ++i) {
      const MethodDescriptor* method = methods->method(i);
      if (method->server_streaming()) continue;
      if (names.emplace_back(absl::StrCat(service, ".", method->name())) == name) return method;
    }
  }
  return Invalid("the method ", Quoted(name), " is unknown", SuggestOrList(name, names));
}

std::shared_ptr<Message> NewMessage(const google::protobuf::Descriptor* type) {
  return std::shared_ptr<Message>(
      google::protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New());
}

}  // namespace

absl::StatusOr<std::unique_ptr<Engine>> Engine::Open(const std::string& bundle,
                                                     const std::string& home, int threads) {
  if (threads < 0 || threads > kMaxThreads) {
    return Invalid("threads is ", threads, "; give 1 to ", kMaxThreads, ", or 0 for all cores");
  }
  ASSIGN_OR_RETURN(const Environment environment, LibraryEnvironment(bundle, home, threads));
  ASSIGN_OR_RETURN(Service sessions, mediator::Bind(environment));
  auto engine = std::make_unique<Engine>(environment, std::move(sessions));
  ASSIGN_OR_RETURN(engine->versions_, engine->maker_.services().Versions());
  return engine;
}

absl::StatusOr<Answer> Engine::Scene(std::string_view request, const Call& call) {
  v1::SceneRequest wanted;
  RETURN_IF_ERROR(Read(request, "request", wanted));
  RETURN_IF_ERROR(pipeline::ValidateSceneRequest(wanted));
  embedded::CalledServices services(maker_.services(), call);
  return AnswerWith(pipeline::GenerateScene(wanted, versions_, services, {}));
}

absl::StatusOr<Answer> Engine::Edit(const HeldScene& scene, std::string_view edits,
                                    const Call& call) {
  v1::EditSceneRequest request;
  RETURN_IF_ERROR(ReadWithoutScene(edits, "edits", request));
  *request.mutable_scene() = scene.scene();
  embedded::CalledServices services(maker_.services(), call);
  return AnswerWith(pipeline::editing::EditScene(request, versions_, services));
}

absl::StatusOr<Answer> Engine::Render(std::shared_ptr<const HeldScene> scene,
                                      std::string_view files, const Call& call) {
  v1::RenderRequest wanted;
  RETURN_IF_ERROR(ReadWithoutScene(files, "files", wanted));
  v1::GenerateRequest request;
  pipeline::CopyWantedFiles(wanted, request);
  request.mutable_scene()->set_camera(wanted.camera());
  request.mutable_scene()->set_time(wanted.time());
  ASSIGN_OR_RETURN(pipeline::MadeScene made, maker_.Generate(request, {}, scene->scene(), call));
  Answer answer{.files = OutputOf(made, scene->stem(), scene->subject(), false, nullptr).files,
                .notes = std::move(made.notes)};
  answer.scene = std::move(scene);
  return answer;
}

absl::StatusOr<Answer> Engine::Model(const HeldScene& scene, const std::string& hash) {
  const auto& models = scene.scene().models();
  const auto model = std::ranges::find(models, hash, &v1::Model::hash);
  if (model == models.end()) {
    return absl::NotFoundError(
        absl::StrCat("the scene has no model ", Quoted(hash), "; give a placement's `model`"));
  }
  ASSIGN_OR_RETURN(std::string bytes, maker_.FetchModel(*model));
  return Answer{.files = {{hash + ".glb", std::move(bytes)}}};
}

absl::StatusOr<Answer> Engine::Ask(const std::string& method, std::string_view request,
                                   const Call& call) {
  ASSIGN_OR_RETURN(const MethodDescriptor* found, FindMethod(method));
  const std::shared_ptr<Message> asked = NewMessage(found->input_type());
  const std::shared_ptr<Message> reply = NewMessage(found->output_type());
  RETURN_IF_ERROR(Read(request, "request", *asked));
  const std::string& service = found->service()->name();
  RETURN_IF_ERROR(
      service == kSessions
          ? sessions_.Answer(found->name(), *asked, call, *reply)
          : maker_.services().Start(service.c_str(), found->name().c_str(), asked, reply, call)());
  return Answer{.reply = ToJson(*reply, JsonLayout::kOneLine)};
}

absl::StatusOr<Answer> Load(std::string_view json, const std::string& name) {
  RETURN_IF_ERROR(CheckSize(json, name, kMaxJsonFileBytes));
  return AnswerWith(pipeline::ReadSavedScene(json, name));
}

absl::StatusOr<Answer> ReadText(const std::string& path) {
  const absl::StatusOr<std::string> bytes = ReadFile(path, kMaxJsonFileBytes);
  if (!bytes.ok()) return Invalid(bytes.status().message());
  ASSIGN_OR_RETURN(std::string text, DecodeFile(*bytes, path));
  return Answer{.files = {{path, std::move(text)}}};
}

absl::StatusOr<Answer> Save(const Answer& made, const std::string& folder, int flags) {
  if (folder.empty()) return Invalid("the folder is empty; name one");
  pipeline::Output output{.stem = made.scene->stem(),
                          .subject = made.scene->subject(),
                          .files = made.files,
                          .cure = "choose another folder, or ask to overwrite"};
  if ((flags & DIORAMA_WITHOUT_JSON) == 0) {
    output.files.push_back({output.stem + ".json", made.scene->json()});
  }
  Answer answer;
  ASSIGN_OR_RETURN(answer.notes, pipeline::WriteOutput(folder, std::move(output),
                                                       (flags & DIORAMA_OVERWRITE) != 0));
  return answer;
}

}  // namespace diorama::library
