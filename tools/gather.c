/* What a block reads, and its gradient: `gathered` and `normalised` of src/game/score/net/mod.rs.
 * PyTorch has no fused form of this, and would spend most of its time here. */
#include <math.h>
#include <stdint.h>
#include <string.h>

enum { WIDTH = 64, HALF = WIDTH / 2 };
typedef float State[WIDTH];
typedef uint16_t Short[WIDTH]; /* bfloat16 */

static void narrow(const float *restrict from, uint16_t *restrict to) {
    for (int i = 0; i < WIDTH; i++) {
        uint32_t bits;
        memcpy(&bits, from + i, 4);
        to[i] = (bits + 0x8000) >> 16;
    }
}

static void widen(const uint16_t *restrict from, float *restrict to) {
    for (int i = 0; i < WIDTH; i++) {
        uint32_t bits = (uint32_t)from[i] << 16;
        memcpy(to + i, &bits, 4);
    }
}

/* A row is a node in one view. The links of node n and kind k are others[starts[2n + k] .. starts[2n + k + 1]]. */
void forward(int rows, const int *starts, const int *others, const State *states, State *restrict normal,
             float *scales, Short (*restrict inputs)[4], uint8_t (*restrict sources)[2][HALF]) {
    for (int row = 0; row < rows; row++) {
        float squares = 0;
        for (int i = 0; i < WIDTH; i++) squares += states[row][i] * states[row][i];
        float scale = scales[row] = 1 / sqrtf(squares / WIDTH + 1e-5f);
        for (int i = 0; i < WIDTH; i++) normal[row][i] = states[row][i] * scale;
    }
    for (int row = 0; row < rows; row++) {
        narrow(normal[row], inputs[row][0]);
        narrow(normal[row ^ 1], inputs[row][1]);
        for (int kind = 0; kind < 2; kind++) {
            int first = starts[(row & ~1) + kind], count = starts[(row & ~1) + kind + 1] - first, source[HALF] = {0};
            float result[WIDTH] = {0}, scale = 1 / sqrtf(count ? count : 1);
            for (int link = 0; link < count; link++) {
                const float *other = normal[2 * others[first + link] + (row & 1)];
                for (int i = 0; i < HALF; i++) {
                    result[i] += other[i] * scale;
                    source[i] = other[HALF + i] > result[HALF + i] ? link + 1 : source[i];
                    result[HALF + i] = fmaxf(result[HALF + i], other[HALF + i]);
                }
            }
            narrow(result, inputs[row][2 + kind]);
            for (int i = 0; i < HALF; i++) sources[row][kind][i] = source[i];
        }
    }
}

void backward(int rows, const int *starts, const int *others, const Short (*of_inputs)[4], const State *normal,
              const float *scales, const uint8_t (*sources)[2][HALF], State *restrict result) {
    float own[WIDTH], part[WIDTH];
    for (int row = 0; row < rows; row++) {
        widen(of_inputs[row][0], own);
        widen(of_inputs[row ^ 1][1], part);
        for (int i = 0; i < WIDTH; i++) result[row][i] = own[i] + part[i];
    }
    for (int row = 0; row < rows; row++) {
        for (int kind = 0; kind < 2; kind++) {
            int first = starts[(row & ~1) + kind], count = starts[(row & ~1) + kind + 1] - first, source[HALF];
            float scale = 1 / sqrtf(count ? count : 1);
            widen(of_inputs[row][2 + kind], part);
            for (int i = 0; i < HALF; i++) source[i] = sources[row][kind][i];
            for (int link = 0; link < count; link++) {
                float *other = result[2 * others[first + link] + (row & 1)];
                for (int i = 0; i < HALF; i++) other[i] += part[i] * scale;
                for (int i = 0; i < HALF; i++) other[HALF + i] += source[i] == link + 1 ? part[HALF + i] : 0;
            }
        }
    }
    for (int row = 0; row < rows; row++) {
        float along = 0, scale = scales[row];
        for (int i = 0; i < WIDTH; i++) along += result[row][i] * normal[row][i] / WIDTH;
        for (int i = 0; i < WIDTH; i++) result[row][i] = (result[row][i] - along * normal[row][i]) * scale;
    }
}
