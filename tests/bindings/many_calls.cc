// Calls one engine from eight threads, and cancels a quarter of the calls that can be. It fails if
// a call ends otherwise than it should, or if the same request ever gives other bytes.
//
// usage: many_calls CALLS
#include <diorama.h>

#include <array>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <mutex>
#include <random>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace {

using Result = std::unique_ptr<DioramaResult, decltype(&diorama_free)>;

constexpr int kThreads = 8;
constexpr int kSeeds = 50;
constexpr int kTurnsInSession = 30;
constexpr std::array kRooms = {"bathroom", "prison cell", "small office with two desks", "pantry"};
constexpr std::array kLargePlaces = {"cottage", "campsite"};
constexpr char kStory[] = R"({"story": {"sentences": "The Hall is a room. The Study is north of )"
                          R"(the Hall. The key is in the Study. The player is in the Hall. The )"
                          R"(story ends when the player has the key."}})";

struct Tally {
  std::mutex mutex;
  std::map<std::string, size_t> hashes;               // Of the answer to each request.
  std::map<std::string, std::array<int, 2>> endings;  // By kind of call: done, cancelled.
  std::atomic<int> calls = 0;
};

[[noreturn]] void Fail(const std::string& call, const std::string& why) {
  std::cerr << call << ": " << why << "\n";
  std::_Exit(1);
}

size_t HashOf(const DioramaResult* result) {
  size_t count = 0;
  const DioramaFile* files = diorama_files(result, &count);
  return std::hash<std::string_view>()(
      count == 0 ? std::string_view(diorama_json(result))
                 : std::string_view(reinterpret_cast<const char*>(files->bytes), files->size));
}

class Caller {
 public:
  Caller(DioramaEngine* engine, Tally& tally, int number)
      : engine_(engine), tally_(tally), random_(number) {}

  // The weights keep 100,000 calls to minutes under a sanitizer.
  void CallOnce() {
    const unsigned draw = Below(2000);
    if (scene_ == nullptr || draw < 120) return Make(kRooms[Below(kRooms.size())]);
    if (draw < 122) return Make(kLargePlaces[Below(kLargePlaces.size())]);
    if (draw < 160) return Edit();
    if (draw < 170) return Render("glb", R"({"glb": true, "engine": {"colliders": true}})");
    if (draw < 171) return Render("picture", R"({"picture": true, "width": 64, "height": 36})");
    if (draw < 180) return Load();
    if (draw < 700) return FetchModel();
    if (draw < 1600) return TakeTurn();
    AskWrongly();
  }

 private:
  unsigned Below(size_t limit) { return random_() % limit; }

  // Null if it was cancelled. Answers to the same `key` must be the same, unless it is empty.
  Result Call(const std::string& kind, const std::string& key,
              const std::function<DioramaResult*(DioramaCancel*)>& call,
              DioramaStatus expected = DIORAMA_OK, bool may_cancel = true) {
    const std::unique_ptr<DioramaCancel, decltype(&diorama_cancel_free)> cancel(
        diorama_cancel_new(), diorama_cancel_free);
    std::jthread canceller;
    if (may_cancel && Below(4) == 0) {
      canceller = std::jthread([&, after = std::chrono::microseconds(1 << Below(16))] {
        std::this_thread::sleep_for(after);
        diorama_cancel(cancel.get());
      });
    }
    Result result(call(cancel.get()), diorama_free);
    const DioramaStatus status = diorama_status(result.get());
    const bool is_cancelled = status == DIORAMA_CANCELLED && canceller.joinable();
    if (status != expected && !is_cancelled) Fail(kind + " " + key, diorama_message(result.get()));
    const size_t hash = is_cancelled || key.empty() ? 0 : HashOf(result.get());
    const std::lock_guard lock(tally_.mutex);
    ++tally_.calls;
    ++tally_.endings[kind][is_cancelled ? 1 : 0];
    if (hash != 0 && tally_.hashes.try_emplace(key, hash).first->second != hash) {
      Fail(kind + " " + key, "it gave other bytes before");
    }
    if (is_cancelled) result.reset();
    return result;
  }

  void Make(const std::string& prompt) {
    const std::string request = R"({"prompt": ")" + prompt + R"(", "restarts": 4, "seed": )" +
                                std::to_string(Below(kSeeds)) + "}";
    Result made = Call("scene", request, [&](DioramaCancel* cancel) {
      return diorama_scene(engine_, request.c_str(), cancel);
    });
    if (made == nullptr) return;
    scene_ = std::move(made);
    request_ = request;
  }

  const DioramaPlacement& AnyThing() {
    size_t count = 0;
    const DioramaPlacement* things = diorama_placements(scene_.get(), &count);
    if (count == 0) Fail(request_, "it has no placements");
    return things[Below(count)];
  }

  void Edit() {
    const std::string edits = std::string(R"({"edits": [{"remove": ")") + AnyThing().id + "\"}]}";
    Call("edit", request_ + edits, [&](DioramaCancel* cancel) {
      return diorama_edit(engine_, scene_.get(), edits.c_str(), cancel);
    });
  }

  void Render(const char* kind, const char* files) {
    Call(kind, request_ + files, [&](DioramaCancel* cancel) {
      return diorama_render(engine_, scene_.get(), files, cancel);
    });
  }

  void Load() {
    const auto load = [&](DioramaCancel*) { return diorama_load(diorama_json(scene_.get()), ""); };
    Call("load", request_, load, DIORAMA_OK, false);
  }

  void FetchModel() {
    const char* model = AnyThing().model;
    const auto fetch = [&](DioramaCancel*) { return diorama_model(engine_, scene_.get(), model); };
    Call("model", model, fetch, DIORAMA_OK, false);
  }

  Result Ask(const char* method, const std::string& request) {
    return Call("session", "", [&](DioramaCancel* cancel) {
      return diorama_call(engine_, method, request.c_str(), cancel);
    });
  }

  void TakeTurn() {
    if (session_.empty()) {
      const Result start = Ask("Mediator.CreateSession", kStory);
      if (start == nullptr) return;
      const std::string reply = diorama_json(start.get());
      const size_t id = reply.find(R"("id":")");
      session_ = "{" + reply.substr(id, reply.find(',', id) - id);
    } else if (Below(kTurnsInSession) > 0) {
      Ask("Mediator.Act", session_ + R"(, "words": ")" + "ns"[Below(2)] + "\"}");
    } else if (Ask("Mediator.DeleteSession", session_ + "}") != nullptr) {
      session_.clear();
    }
  }

  void AskWrongly() {
    const std::string request = request_.substr(0, Below(request_.size()));
    const auto ask = [&](DioramaCancel* cancel) {
      return diorama_scene(engine_, request.c_str(), cancel);
    };
    Call("bad input", "", ask, DIORAMA_BAD_INPUT);
  }

  DioramaEngine* const engine_;
  Tally& tally_;
  std::mt19937 random_;
  Result scene_{nullptr, diorama_free};
  std::string request_;
  std::string session_;  // The start of a request that names it.
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) Fail("usage", "many_calls CALLS");
  const int calls = std::stoi(argv[1]);
  DioramaEngine* engine = nullptr;
  const Result opened(diorama_open(nullptr, nullptr, 2, &engine), diorama_free);
  if (engine == nullptr) Fail("open", diorama_message(opened.get()));
  Tally tally;
  std::vector<std::jthread> threads;
  for (int number = 0; number < kThreads; ++number) {
    threads.emplace_back([&, number] {
      for (Caller caller(engine, tally, number); tally.calls < calls;) caller.CallOnce();
    });
  }
  threads.clear();
  diorama_close(engine);
  for (const auto& [kind, count] : tally.endings) {
    std::cout << kind << ": " << count[0] << " answered, " << count[1] << " cancelled\n";
  }
}
