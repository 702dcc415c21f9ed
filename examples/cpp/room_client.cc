// Asks a gateway for a room over gRPC, and loads its models, as a game server would.
//
// usage: example-room-client HOST:PORT PROMPT SEED MODEL_FOLDER

#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>

#include "diorama/v1/gateway.grpc.pb.h"
#include "grpcpp/grpcpp.h"

namespace {

namespace fs = std::filesystem;
namespace v1 = diorama::v1;

// The deadline reaches the workers, which stop when nobody is waiting any more.
constexpr std::chrono::seconds kDeadline(60);

// gRPC does the retrying, and obeys the hint that comes with a full queue.
constexpr char kRetryPolicy[] = R"({"methodConfig": [{
  "name": [{"service": "diorama.v1.Gateway"}],
  "retryPolicy": {"maxAttempts": 4, "initialBackoff": "0.1s", "maxBackoff": "2s",
                  "backoffMultiplier": 2,
                  "retryableStatusCodes": ["UNAVAILABLE", "RESOURCE_EXHAUSTED"]}}]})";

std::unique_ptr<v1::Gateway::Stub> Connect(const std::string& address) {
  grpc::ChannelArguments arguments;
  arguments.SetServiceConfigJSON(kRetryPolicy);
  return v1::Gateway::NewStub(
      grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments));
}

void Check(const grpc::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.error_message());
}

v1::Scene AskForRoom(v1::Gateway::Stub& gateway, const std::string& prompt, uint32_t seed) {
  v1::GenerateRequest request;
  request.mutable_scene()->set_prompt(prompt);
  request.mutable_scene()->set_seed(seed);
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + kDeadline);
  v1::GenerateReply reply;
  Check(gateway.Generate(&context, request, &reply));
  return reply.scene();
}

std::string FetchGlb(v1::Gateway::Stub& gateway, const v1::Model& model) {
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + kDeadline);
  const auto stream = gateway.GetModel(&context, model);
  std::string glb;
  for (v1::Chunk chunk; stream->Read(&chunk);) glb += chunk.data();
  Check(stream->Finish());
  return glb;
}

fs::path ModelFile(const fs::path& folder, const std::string& hash) {
  return folder / fs::path(hash + ".glb").filename();
}

// What a hash names never changes, so each model is fetched once, for all rooms. Returns how many
// were new.
int LoadModels(v1::Gateway::Stub& gateway, const v1::Scene& scene, const fs::path& folder) {
  fs::create_directories(folder);
  int fetched = 0;
  for (const v1::Model& model : scene.models()) {
    const fs::path file = ModelFile(folder, model.hash());
    if (fs::exists(file)) continue;
    const std::string glb = FetchGlb(gateway, model);
    const fs::path draft = folder / (".draft-" + std::to_string(getpid()));
    if (!(std::ofstream(draft, std::ios::binary) << glb << std::flush)) {
      throw std::runtime_error("cannot write " + draft.string());
    }
    fs::rename(draft, file);
    ++fetched;
  }
  return fetched;
}

// Here a game would add an instance of the model: turned by `yaw` degrees about +Y, then moved.
void Spawn(const v1::Placement& placement, const fs::path& model) {
  const v1::Position& at = placement.position();
  std::cout << placement.id() << "\t" << at.x() << " " << at.y() << " " << at.z() << "\t"
            << placement.yaw() << "\t" << model.string() << "\n";
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 5) {
    std::cerr << "usage: example-room-client HOST:PORT PROMPT SEED MODEL_FOLDER\n";
    return 2;
  }
  const auto gateway = Connect(argv[1]);
  const fs::path folder = argv[4];
  const v1::Scene scene = AskForRoom(*gateway, argv[2], std::stoul(argv[3]));
  const int fetched = LoadModels(*gateway, scene, folder);
  for (const v1::Placement& placement : scene.placements()) {
    Spawn(placement, ModelFile(folder, placement.model()));
  }
  std::cerr << "fetched " << fetched << " of " << scene.models_size() << " models\n";
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 1;
}
