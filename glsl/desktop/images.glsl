// The functions of images. A template may hold helpers that call them, so they can be compiled, but
// a shader that comes to name an image is refused.

#define RW_IMAGE_FUNCTIONS(image, place, texel)                                                  \
    texel imageLoad(image it, place at) { return texel(0); }                                     \
    void imageStore(image it, place at, texel value) {}                                          \
    place imageSize(image it) { return place(0); }
#define RW_ATOMIC(name, image, place, word) word imageAtomic##name(image it, place at, word value) { return value; }
#define RW_ATOMICS(image, place, word)                                                           \
    RW_ATOMIC(Add, image, place, word) RW_ATOMIC(Exchange, image, place, word)                   \
    RW_ATOMIC(Min, image, place, word) RW_ATOMIC(Max, image, place, word)                        \
    RW_ATOMIC(And, image, place, word) RW_ATOMIC(Or, image, place, word)                         \
    RW_ATOMIC(Xor, image, place, word)                                                           \
    word imageAtomicCompSwap(image it, place at, word expected, word value) { return value; }
#define RW_IMAGES(axes, place)                                                                   \
    RW_IMAGE_FUNCTIONS(image##axes, place, vec4) RW_IMAGE_FUNCTIONS(iimage##axes, place, ivec4)  \
    RW_IMAGE_FUNCTIONS(uimage##axes, place, uvec4)                                               \
    RW_ATOMICS(iimage##axes, place, int) RW_ATOMICS(uimage##axes, place, uint)
RW_IMAGES(1D, int)
RW_IMAGES(2D, ivec2)
RW_IMAGES(3D, ivec3)

void memoryBarrier() {}
void memoryBarrierImage() {}
