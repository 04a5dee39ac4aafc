#include "http/gzip.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <memory>

#include "support/refusal.hpp"
#include "support/text.hpp"
#include "support/text_stream.hpp"
#include "support/work_limit.hpp"

namespace chemin {
namespace {

constexpr int kWindowWithGzipHeader = 15 + 16;
constexpr std::size_t kPieceBytes = 1 << 20;

}  // namespace

bool accepts_gzip(std::string_view codings) {
    return !codings.empty() && std::ranges::any_of(split(codings, ','), [](std::string_view coding) {
        const auto [name, weight] = cut(coding, ';');
        return lower_case(trim(name)) == "gzip" && parse_number<double>(trim(cut(weight, '=').second)) != 0;
    });
}

void gzip(Buffer& body) {
    WorkLimit::spend(body.GetSize() / 8);
    z_stream stream{};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, kWindowWithGzipHeader, 8, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc{};
    const std::unique_ptr<z_stream, int (*)(z_stream*)> closer{&stream, deflateEnd};
    Buffer packed;
    stream.next_in = reinterpret_cast<const Bytef*>(body.GetString());
    stream.avail_out = static_cast<uInt>(deflateBound(&stream, body.GetSize()));
    stream.next_out = reinterpret_cast<Bytef*>(packed.Push(stream.avail_out));
    for (std::size_t left = body.GetSize(); left > 0;) {
        stream.avail_in = static_cast<uInt>(std::min(left, kPieceBytes));
        left -= stream.avail_in;
        deflate(&stream, left == 0 ? Z_FINISH : Z_NO_FLUSH);
        if (left > 0) WorkLimit::before_long_work();
    }
    packed.Pop(stream.avail_out);
    body = std::move(packed);
}

std::optional<std::string> gunzip(std::string_view packed, std::size_t most_bytes) try {
    constexpr std::size_t kStep = 1 << 16;
    WorkLimit::spend(packed.size() / 8);
    TextStream stream{packed, "The body"};
    if (stream.packing() != ".gz") throw Error{"it is not packed"};
    std::string text;
    while (stream.read(text, kStep) && text.size() <= most_bytes) WorkLimit::spend(kStep / 16);
    return text.size() <= most_bytes ? std::optional{std::move(text)} : std::nullopt;
} catch (const Error&) {
    throw Refusal{Code::invalid_query, "The body is marked as gzip, but is damaged or cut short"};
}

}  // namespace chemin
