#include "platform/rpc/grpc_server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/security/tls_certificate_provider.h>
#include <grpcpp/security/tls_credentials_options.h>
#include <grpcpp/support/method_handler.h>

#include <condition_variable>
#include <deque>
#include <list>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/status.h"
#include "google/protobuf/message.h"
#include "grpc/health/v1/health.pb.h"
#include "platform/rpc/caller.h"
#include "platform/rpc/grpc_wire.h"
#include "platform/rpc/message_items.h"

namespace diorama {
namespace {

using grpc::ByteBuffer;
using grpc::ServerContext;

// Each call has a thread. Past this, gRPC answers RESOURCE_EXHAUSTED.
constexpr int kMaxCallThreads = 1024;
// Threads that stay when idle, so that a call seldom has to start one.
constexpr int kSpareThreads = 8;
// For requests that are still arriving, as nobody has shown a token yet.
constexpr size_t kMaxBufferBytes = size_t{512} << 20;
// Clients connect anew this often, and so find the replicas that have come since. Calls that run go
// on.
constexpr int kMaxConnectionAgeMs = 300'000;
// A synchronous server cannot be told that a call was cancelled; it has to ask.
constexpr auto kCancelPoll = std::chrono::milliseconds(10);
// Trailers over 8 KiB break the whole call, and the message is percent-encoded in one.
constexpr size_t kMaxErrorBytes = 2000;

// Turns the cancellation of calls into stop requests.
class CancelWatch {
 public:
  std::stop_token Add(ServerContext* context) {
    const std::lock_guard lock(mutex_);
    if (asleep_) added_.notify_one();
    return calls_[context].get_token();
  }

  void Remove(ServerContext* context) {
    const std::lock_guard lock(mutex_);
    calls_.erase(context);
  }

 private:
  void Watch(const std::stop_token& stop) {
    while (Call{stop}.Sleep(kCancelPoll).ok()) {
      std::unique_lock lock(mutex_);
      for (auto& [context, source] : calls_) {
        if (!source.stop_requested() && context->IsCancelled()) source.request_stop();
      }
      asleep_ = true;
      added_.wait(lock, stop, [&] { return !calls_.empty(); });
      asleep_ = false;
    }
  }

  std::mutex mutex_;
  std::condition_variable_any added_;
  std::map<ServerContext*, std::stop_source> calls_;
  bool asleep_ = false;
  std::jthread thread_{[this](const std::stop_token& stop) { Watch(stop); }};
};

std::shared_ptr<grpc::ServerCredentials> CredentialsOf(const TlsFiles& tls) {
  if (!tls.enabled()) return grpc::InsecureServerCredentials();
  grpc::experimental::TlsServerCredentialsOptions options(
      std::make_shared<grpc::experimental::FileWatcherCertificateProvider>(
          tls.key, tls.certificate, kCertificateRefresh.count()));
  options.watch_identity_key_cert_pairs();
  return grpc::experimental::TlsServerCredentials(options);
}

Caller CallerOf(const ServerContext& context) {
  // "ipv4:127.0.0.1:5000" or "ipv6:%5B::1%5D:5000"
  const std::string peer = context.peer();
  const size_t start = peer.find(':') + 1;
  Caller caller{.protocol = "grpc",
                .address = absl::StrReplaceAll(peer.substr(start, peer.rfind(':') - start),
                                               {{"%5B", ""}, {"%5D", ""}})};
  for (const auto& [name, value] : context.client_metadata()) {
    std::string& all = caller.headers[{name.data(), name.size()}];
    all.append(all.empty()        ? ""
               : name == "cookie" ? "; "
                                  : ", ")
        .append(value.data(), value.size());
  }
  return caller;
}

// Protobuf lets any number through, which a handler would take for one of the values it knows.
absl::Status CheckEnums(std::string_view encoded, const google::protobuf::Descriptor& type) {
  for (int i = 0; i < type.field_count(); ++i) {
    const google::protobuf::FieldDescriptor* field = type.field(i);
    const google::protobuf::EnumDescriptor* values = field->enum_type();
    if (values == nullptr || field->is_repeated()) continue;
    const std::unique_ptr<google::protobuf::Message> request(
        google::protobuf::MessageFactory::generated_factory()->GetPrototype(&type)->New());
    request->ParseFromArray(encoded.data(), static_cast<int>(encoded.size()));
    const int number = request->GetReflection()->GetEnumValue(*request, field);
    if (values->FindValueByNumber(number) != nullptr) continue;
    std::string names;
    for (int j = 0; j < values->value_count(); ++j)
      absl::StrAppend(&names, j > 0 ? ", " : "", values->value(j)->name());
    return Invalid(field->name(), " is ", number, "; use one of ", names);
  }
  return absl::OkStatus();
}

absl::Status CheckItems(const std::string& service, const std::string& method,
                        std::string_view request) {
  const auto* described = google::protobuf::DescriptorPool::generated_pool()->FindMethodByName(
      absl::StrCat(service, ".", method));
  if (described == nullptr) return absl::OkStatus();
  if (!HasTooManyItems(request, *described->input_type())) {
    return CheckEnums(request, *described->input_type());
  }
  return Invalid("the request is over the limit of ", kMaxMessageItems, " items; split the work");
}

// Registers methods as protoc's generated services do, but over bytes. Unlike a generic service, it
// is listed by reflection.
class TableService final : public grpc::Service {
 public:
  TableService(diorama::Service table, Gate gate, bool encrypted, CancelWatch& watch)
      : table_(std::move(table)), gate_(std::move(gate)), encrypted_(encrypted), watch_(watch) {
    using grpc::internal::RpcMethod;
    for (const Method& method : table_.methods) {
      AddMethod(new grpc::internal::RpcServiceMethod(
          paths_.emplace_back(MethodPath(table_.name, method.name)).c_str(),
          method.streams ? RpcMethod::SERVER_STREAMING : RpcMethod::NORMAL_RPC,
          method.streams ? StreamingHandler(method) : UnaryHandler(method)));
    }
  }

  std::string name() const { return "diorama.v1." + table_.name; }

 private:
  grpc::internal::MethodHandler* UnaryHandler(const Method& method) {
    return new grpc::internal::RpcMethodHandler<TableService, ByteBuffer, ByteBuffer>(
        [&method](TableService* self, ServerContext* context, const ByteBuffer* request,
                  ByteBuffer* reply) {
          return self->Run(method, context, *request, [&](const std::string& bytes) {
            *reply = ToBuffer(bytes);
            return true;
          });
        },
        this);
  }

  grpc::internal::MethodHandler* StreamingHandler(const Method& method) {
    return new grpc::internal::ServerStreamingHandler<TableService, ByteBuffer, ByteBuffer>(
        [&method](TableService* self, ServerContext* context, const ByteBuffer* request,
                  grpc::ServerWriter<ByteBuffer>* writer) {
          return self->Run(method, context, *request, [&](const std::string& bytes) {
            return writer->Write(ToBuffer(bytes));
          });
        },
        this);
  }

  grpc::Status Run(const Method& method, ServerContext* context, const ByteBuffer& request,
                   const Method::Send& send) {
    Call call{.stop = watch_.Add(context)};
    const absl::Cleanup unwatch = [&] { watch_.Remove(context); };
    if (context->deadline() != std::chrono::system_clock::time_point::max()) {
      call.deadline = Clock::now() + (context->deadline() - std::chrono::system_clock::now());
    }
    Introduce(CallerOf(*context), call);
    call.caller->encrypted = encrypted_;
    // Metadata leaves with the first message, and cannot be added to after that.
    bool has_begun = false;
    const auto begin_reply = [&] {
      if (std::exchange(has_begun, true)) return;
      for (const auto& [name, value] : call.caller->reply_headers) {
        context->AddInitialMetadata(absl::AsciiStrToLower(name), value);
      }
    };
    const absl::Status status = RunCall(table_.name, method.name, call, [&]() -> absl::Status {
      RETURN_IF_ERROR(gate_(method.scope, call));
      const std::string encoded = FromBuffer(request);
      RETURN_IF_ERROR(CheckItems(name(), method.name, encoded));
      return method.run(encoded, call, [&](std::string reply) {
        begin_reply();
        return send(std::move(reply));
      });
    });
    begin_reply();
    if (const auto hint = RetryAfter(status); hint.count() > 0) {
      context->AddTrailingMetadata(kRetryTrailer, absl::StrCat(hint.count()));
    }
    return {static_cast<grpc::StatusCode>(status.code()),
            std::string(status.message().substr(0, kMaxErrorBytes))};
  }

  const diorama::Service table_;
  std::deque<std::string> paths_;
  const Gate gate_;
  const bool encrypted_;
  CancelWatch& watch_;
};

struct RunningServer final : GrpcServer {
  ~RunningServer() override {
    if (server) Drain(Clock::now());
  }

  const Address& address() const override { return bound; }

  void SetServing(bool serving) override {
    grpc::HealthCheckServiceInterface& health = *server->GetHealthCheckService();
    health.SetServingStatus("", serving);
    for (const TableService& service : services) health.SetServingStatus(service.name(), serving);
  }

  void Drain(Clock::time_point deadline) override { server->Shutdown(ToWallTime(deadline)); }

  CancelWatch watch;
  std::list<TableService> services;
  Address bound;
  std::unique_ptr<grpc::Server> server;
};

}  // namespace

absl::StatusOr<std::unique_ptr<GrpcServer>> GrpcServer::Start(const Address& address,
                                                              std::vector<Service> services,
                                                              const Gate& gate,
                                                              const TlsFiles& tls) {
  ConfigureGrpc();
  grpc::EnableDefaultHealthCheckService(true);
  grpc::health::v1::HealthCheckRequest::descriptor();  // Links it, for reflection to find.
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  // One number, since gRPC is content if it can bind any of a name's.
  ASSIGN_OR_RETURN(const std::vector<Address> numbers, Resolve(address));
  auto running = std::make_unique<RunningServer>();
  running->bound = numbers.front();

  grpc::ServerBuilder builder;
  builder.AddListeningPort(running->bound.ToString(), CredentialsOf(tls), &running->bound.port);
  for (Service& service : services) {
    builder.RegisterService(
        &running->services.emplace_back(std::move(service), gate, tls.enabled(), running->watch));
  }
  builder.SetMaxReceiveMessageSize(kMaxMessageBytes);
  builder.SetResourceQuota(
      grpc::ResourceQuota().SetMaxThreads(kMaxCallThreads).Resize(kMaxBufferBytes));
  builder.SetSyncServerOption(grpc::ServerBuilder::MAX_POLLERS, kSpareThreads);
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_AGE_MS, kMaxConnectionAgeMs);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, kKeepaliveMs);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, kKeepaliveMs);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PING_STRIKES, 0);
  running->server = builder.BuildAndStart();
  if (running->server == nullptr) {
    return absl::UnavailableError(absl::StrCat("cannot listen for gRPC on ", address.ToString(),
                                               "; choose a free address with --grpc"));
  }
  running->SetServing(true);
  return running;
}

}  // namespace diorama
