// The edge between C and C++: null pointers, exceptions, and the state of the caller's thread.
#include "bindings/c/diorama.h"

#include <cfenv>
#include <exception>
#include <memory>
#include <new>
#include <stop_token>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "bindings/c/engine.h"
#include "common/parallel.h"
#include "common/status.h"

struct DioramaEngine {
  std::unique_ptr<diorama::library::Engine> engine;
};

struct DioramaCancel {
  std::stop_source source;
};

namespace {

using diorama::Invalid;
using diorama::library::Answer;

// Made ahead, as nothing can be made when it is needed.
DioramaResult out_of_memory(absl::ResourceExhaustedError("memory ran out"));

// A game may round otherwise, flush small numbers to zero or trap on them. That would change the
// bytes, or raise a signal.
[[nodiscard]] auto WithUsualArithmetic() {
  std::fenv_t callers;
  std::fegetenv(&callers);
  std::fesetenv(FE_DFL_ENV);
  return absl::MakeCleanup([callers] { std::fesetenv(&callers); });
}

template <typename Work>
absl::StatusOr<Answer> Catching(const Work& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    return absl::InternalError(absl::StrCat("Diorama failed: ", error.what()));
  }
}

template <typename Work>
DioramaResult* Run(const Work& work) noexcept {
  const auto restore = WithUsualArithmetic();
  try {
    return new DioramaResult(Catching(work));
  } catch (...) {
    return &out_of_memory;
  }
}

template <typename Work>
DioramaResult* RunOn(DioramaEngine* engine, DioramaCancel* cancel, const Work& work) noexcept {
  return Run([&]() -> absl::StatusOr<Answer> {
    if (engine == nullptr) return Invalid("the engine is null; see what diorama_open answered");
    diorama::Call call;
    if (cancel != nullptr) call.stop = cancel->source.get_token();
    RETURN_IF_ERROR(call.Check());
    const diorama::ThreadLimit limit(engine->engine->threads());
    return work(*engine->engine, call);
  });
}

absl::Status CheckScene(const DioramaResult* result) {
  if (result != nullptr && result->answer.scene != nullptr) return absl::OkStatus();
  return Invalid("that result holds no scene; give one of diorama_scene whose status is OK");
}

const char* Or(const char* text, const char* otherwise) {
  return text != nullptr ? text : otherwise;
}

template <typename Item>
const Item* ArrayOf(const std::vector<Item>* items, size_t* count) {
  if (count != nullptr) *count = items != nullptr ? items->size() : 0;
  return items != nullptr ? items->data() : nullptr;
}

}  // namespace

const char* diorama_version() { return DIORAMA_VERSION; }

DioramaResult* diorama_open(const char* bundle, const char* home, int threads,
                            DioramaEngine** engine) {
  return Run([&]() -> absl::StatusOr<Answer> {
    if (engine == nullptr) return Invalid("give the address of a pointer for the engine");
    *engine = nullptr;
    ASSIGN_OR_RETURN(auto opened,
                     diorama::library::Engine::Open(Or(bundle, ""), Or(home, ""), threads));
    *engine = new DioramaEngine{std::move(opened)};
    return Answer();
  });
}

void diorama_close(DioramaEngine* engine) { delete engine; }

DioramaResult* diorama_scene(DioramaEngine* engine, const char* request, DioramaCancel* cancel) {
  return RunOn(engine, cancel,
               [&](auto& open, const auto& call) { return open.Scene(Or(request, "{}"), call); });
}

DioramaResult* diorama_load(const char* json, const char* name) {
  return Run([&] { return diorama::library::Load(Or(json, ""), Or(name, "scene")); });
}

DioramaResult* diorama_read(const char* path) {
  return Run([&] { return diorama::library::ReadText(Or(path, "")); });
}

DioramaResult* diorama_edit(DioramaEngine* engine, const DioramaResult* scene, const char* edits,
                            DioramaCancel* cancel) {
  return RunOn(engine, cancel, [&](auto& open, const auto& call) -> absl::StatusOr<Answer> {
    RETURN_IF_ERROR(CheckScene(scene));
    return open.Edit(*scene->answer.scene, Or(edits, "{}"), call);
  });
}

DioramaResult* diorama_render(DioramaEngine* engine, const DioramaResult* scene, const char* files,
                              DioramaCancel* cancel) {
  return RunOn(engine, cancel, [&](auto& open, const auto& call) -> absl::StatusOr<Answer> {
    RETURN_IF_ERROR(CheckScene(scene));
    return open.Render(scene->answer.scene, Or(files, "{}"), call);
  });
}

DioramaResult* diorama_model(DioramaEngine* engine, const DioramaResult* scene, const char* model) {
  return RunOn(engine, nullptr, [&](auto& open, const auto&) -> absl::StatusOr<Answer> {
    RETURN_IF_ERROR(CheckScene(scene));
    return open.Model(*scene->answer.scene, Or(model, ""));
  });
}

DioramaResult* diorama_save(const DioramaResult* scene, const char* folder, int flags) {
  return Run([&]() -> absl::StatusOr<Answer> {
    RETURN_IF_ERROR(CheckScene(scene));
    return diorama::library::Save(scene->answer, Or(folder, ""), flags);
  });
}

DioramaResult* diorama_call(DioramaEngine* engine, const char* method, const char* request,
                            DioramaCancel* cancel) {
  return RunOn(engine, cancel, [&](auto& open, const auto& call) {
    return open.Ask(Or(method, ""), Or(request, "{}"), call);
  });
}

DioramaStatus diorama_status(const DioramaResult* result) {
  return result != nullptr ? result->status : DIORAMA_BAD_INPUT;
}

const char* diorama_message(const DioramaResult* result) {
  return result != nullptr ? result->message.c_str() : "the result is null";
}

const char* diorama_json(const DioramaResult* result) {
  if (result == nullptr) return "";
  if (result->answer.scene == nullptr) return result->answer.reply.c_str();
  const auto restore = WithUsualArithmetic();
  try {
    return result->answer.scene->json().c_str();
  } catch (...) {
    return "";
  }
}

const DioramaPlacement* diorama_placements(const DioramaResult* result, size_t* count) {
  const bool has_scene = result != nullptr && result->answer.scene != nullptr;
  return ArrayOf(has_scene ? &result->answer.scene->placements() : nullptr, count);
}

const DioramaFile* diorama_files(const DioramaResult* result, size_t* count) {
  return ArrayOf(result != nullptr ? &result->files : nullptr, count);
}

void diorama_free(DioramaResult* result) {
  if (result != &out_of_memory) delete result;
}

DioramaCancel* diorama_cancel_new() {
  try {
    return new DioramaCancel;
  } catch (...) {
    return nullptr;
  }
}

void diorama_cancel(DioramaCancel* cancel) {
  if (cancel != nullptr) cancel->source.request_stop();
}

void diorama_cancel_free(DioramaCancel* cancel) { delete cancel; }
