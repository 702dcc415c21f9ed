// How long the assets service takes for a place's things, and how heavy their models are.
//
// usage: assets_bench [PLACE...]

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <functional>
#include <iostream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/status.h"
#include "services/assets/handler.h"
#include "services/expander/handler.h"

namespace diorama {
namespace {

constexpr int kWarmRuns = 21;

double MedianMilliseconds(int runs, const std::function<void()>& work) {
  std::vector<double> times;
  for (int run = 0; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    times.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
            .count());
  }
  std::ranges::sort(times);
  return times[runs / 2];
}

absl::Status Measure(const std::string& place, const Environment& environment) {
  ASSIGN_OR_RETURN(const auto expander, expander::Handler::Open(environment));
  ASSIGN_OR_RETURN(const auto assets, assets::Handler::Open(environment));
  v1::ExpandRequest expand;
  expand.set_prompt(place);
  expand.set_seed(1);
  ASSIGN_OR_RETURN(const v1::ExpandReply contents, expander->Expand(expand));
  v1::ChooseModelsRequest request;
  *request.mutable_things() = contents.items();
  *request.mutable_styles() = contents.place().styles();

  absl::StatusOr<v1::ChooseModelsReply> reply;
  const auto choose = [&] { reply = assets->ChooseModels(request); };
  const double cold = MedianMilliseconds(1, choose);
  const double warm = MedianMilliseconds(kWarmRuns, choose);
  const double open =
      MedianMilliseconds(kWarmRuns, [&] { assets::Handler::Open(environment).IgnoreError(); });
  RETURN_IF_ERROR(reply.status());
  size_t bytes = 0;
  int triangles = 0;
  for (int i = 0; i < reply->choices_size(); ++i) {
    const v1::ModelChoice& choice = reply->choices(i);
    for (const v1::Model& model : choice.models()) {
      ASSIGN_OR_RETURN(const std::string glb, environment.blobs->Get(model.hash()));
      bytes += glb.size();
      triangles += model.triangles() * request.things(i).count() / choice.models_size();
    }
  }
  std::cout << absl::StrFormat("%-16s %6d %8.1f %8.0f %8.1f %6.1f %10d\n", place,
                               request.things_size(), open, cold, warm, bytes / 1e6, triangles);
  return absl::OkStatus();
}

}  // namespace
}  // namespace diorama

int main(int argc, char** argv) {
  diorama::Folders folders = diorama::FoldersFromEnvironment();
  folders.home = std::filesystem::temp_directory_path() / absl::StrCat("assets-bench-", getpid());
  std::cout << "place            things  open ms  cold ms  warm ms     MB  triangles\n";
  std::vector<std::string> places(argv + 1, argv + argc);
  if (places.empty()) places = {"kitchen", "bedroom", "living room", "office", "restaurant"};
  for (const std::string& place : places) {
    const absl::Status status = diorama::Measure(place, diorama::EmbeddedEnvironment(folders));
    std::filesystem::remove_all(folders.home);
    if (!status.ok()) {
      std::cerr << status.message() << "\n";
      return 1;
    }
  }
  return 0;
}
