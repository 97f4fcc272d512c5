/* Ray-marches solids onto a picture of the table, which is the plane z = 0.
 * The structs mirror the dtypes in render.py. Colours are linear BGR. */
#include <math.h>
#include <stdlib.h>

typedef struct { float x, y, z; } V;
enum { DIE, BOX, POLYHEDRON, DISC, ROD, CUP, BEAD };
enum { PLAIN, MARBLE, GRAIN, SPECKLE, SWIRL, GRANITE };
enum { DECAL = 64, PLANES = 32, STAMPS = 4 }; /* as in decals.py and render.py */

/* A decal on a face. Stamps and planes are measured in the solid's half height. */
typedef struct { float decal; V at, right, up; } Stamp;

typedef struct {
    float kind;
    V at, axis[3], half;
    float bound, rounding, ball; /* ball: radius of the sphere that cuts a die's corners */
    V body, vein;
    float pattern, pattern_scale, seed, gloss, shine, clear, ghost, cloudy, mirror, wear;
    V ink[6];
    float pip, one_pip, spread, two_spread, two_straight, six_across, six_along, dimple, hollow;
    float metal, weight, trim, inset, scrolls, planes;
    float lace, lace_scale, lace_level, ring, clearing;
    float nx[PLANES], ny[PLANES], nz[PLANES], reach[PLANES];
    Stamp stamp[PLANES][STAMPS];
    float labels[2 + 13 * PLANES]; /* only Python reads these */
} Solid;

typedef struct {
    V eye, right, down, forward;
    float focal;
    V lamp;
    float ambient, softness;
} View;

static inline V add(V a, V b) { return (V){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline V sub(V a, V b) { return (V){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline V mul(V a, float k) { return (V){a.x * k, a.y * k, a.z * k}; }
static inline V tint(V a, V b) { return (V){a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline V mix(V a, V b, float k) { return add(a, mul(sub(b, a), k)); }
static inline float dot(V a, V b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float len(V a) { return sqrtf(dot(a, a)); }
static inline V unit(V a) { return mul(a, 1 / (len(a) + 1e-9f)); }
static inline float sat(float v) { return fminf(1, fmaxf(0, v)); }
static inline float hyp(float a, float b) { return sqrtf(a * a + b * b); }
static inline V cross(V a, V b) {
    return (V){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline V local(const Solid *s, V d) {
    return (V){dot(d, s->axis[0]), dot(d, s->axis[1]), dot(d, s->axis[2])};
}

static inline float hash(int x, int y, int z) {
    unsigned h = x * 374761393u + y * 668265263u + z * 2147483647u;
    h = (h ^ h >> 13) * 1274126177u;
    return ((h ^ h >> 16) & 65535) / 65535.f;
}

static float noise(V p) {
    int x = floorf(p.x), y = floorf(p.y), z = floorf(p.z);
    float u = p.x - x, v = p.y - y, w = p.z - z, sum = 0;
    for (int i = 0; i < 8; i++)
        sum += hash(x + (i & 1), y + (i >> 1 & 1), z + (i >> 2)) * (i & 1 ? u : 1 - u) *
               (i & 2 ? v : 1 - v) * (i & 4 ? w : 1 - w);
    return sum;
}

/* Rounded up, so that the loops vectorise. The spare planes are out of reach. */
static inline int plane_count(const Solid *s) { return ((int)s->planes + 7) & ~7; }
static inline V plane(const Solid *s, int i) { return (V){s->nx[i], s->ny[i], s->nz[i]}; }
static inline float above(const Solid *s, int i, V p) {
    return dot(p, plane(s, i)) - s->reach[i] * s->half.z;
}

static inline float distance(const Solid *s, V p) {
    float r = s->rounding;
    switch ((int)s->kind) {
    case DIE:
    case BOX: {
        V q = {fabsf(p.x) - s->half.x + r, fabsf(p.y) - s->half.y + r, fabsf(p.z) - s->half.z + r};
        float box = len((V){fmaxf(q.x, 0), fmaxf(q.y, 0), fmaxf(q.z, 0)}) +
                    fminf(fmaxf(q.x, fmaxf(q.y, q.z)), 0) - r;
        float ball = len(p) - s->ball, blend = fmaxf(r - fabsf(box - ball), 0);
        return fmaxf(box, ball) + blend * blend / (4 * r); /* a soft rim, which catches the light */
    }
    case POLYHEDRON: {
        float far = -1e9f, bulge = -r * r;
        int count = plane_count(s);
        for (int i = 0; i < count; i++) far = fmaxf(far, above(s, i, p));
        for (int i = 0; i < count; i++) {
            float blend = fmaxf(r - far + above(s, i, p), 0);
            bulge += blend * blend;
        }
        return fmaxf(far + bulge / (4 * r), len(p) - s->ball);
    }
    case DISC:
    case CUP: {
        float a = hyp(p.x, p.y) - s->half.x + r, b = fabsf(p.z) - s->half.z + r;
        float disc = fminf(fmaxf(a, b), 0) + hyp(fmaxf(a, 0), fmaxf(b, 0)) - r;
        if (s->kind == DISC) return disc;
        return fmaxf(disc, -fmaxf(hyp(p.x, p.y) - s->half.x * .86f, -p.z));
    }
    case ROD:
        return len((V){fmaxf(fabsf(p.x) - s->half.x + s->half.z, 0), p.y, p.z}) - s->half.z;
    default: {
        float k = len((V){p.x / s->half.x, p.y / s->half.y, p.z / s->half.z});
        return (k - 1) * fminf(s->half.y, s->half.z);
    }
    }
}

static V normal(const Solid *s, V p, float e) {
    static const V corner[4] = {{1, -1, -1}, {-1, -1, 1}, {-1, 1, -1}, {1, 1, 1}};
    V n = {0, 0, 0};
    for (int i = 0; i < 4; i++) n = add(n, mul(corner[i], distance(s, add(p, mul(corner[i], e)))));
    return unit(n);
}

/* The face of a die under p (+z is 1, +x is 2, +y is 3), and the way from its nearest pip to p,
 * in pip radii. */
static int nearest_pip(const Solid *s, V p, V *off, float *radius) {
    p = mul(p, 1 / s->half.x);
    V a = {fabsf(p.x), fabsf(p.y), fabsf(p.z)}, eu, ev;
    int face;
    if (a.z >= a.x && a.z >= a.y) face = p.z > 0 ? 1 : 6, eu = (V){1, 0, 0}, ev = (V){0, 1, 0};
    else if (a.x >= a.y) face = p.x > 0 ? 2 : 5, eu = (V){0, 1, 0}, ev = (V){0, 0, 1};
    else face = p.y > 0 ? 3 : 4, eu = (V){0, 0, 1}, ev = (V){1, 0, 0};
    if ((int)s->seed >> face & 1) { V swap = eu; eu = ev; ev = mul(swap, -1); }
    float u = dot(p, eu), v = dot(p, ev), k = s->spread, cu = 0, cv = 0;
    if (face == 2 && s->two_straight) cu = copysignf(s->two_spread, u);
    else if (face == 2) cu = cv = copysignf(s->two_spread, u + v);
    else if (face == 3) cu = cv = copysignf(k, u + v);
    else if (face == 4 || face == 5) cu = copysignf(k, u), cv = copysignf(k, v);
    else if (face == 6) {
        cu = copysignf(s->six_across, u);
        cv = fabsf(v) < s->six_along / 2 ? 0 : copysignf(s->six_along, v);
    }
    if (face % 2 && hyp(u, v) < hyp(u - cu, v - cv)) cu = cv = 0;
    *radius = face == 1 ? s->one_pip : s->pip;
    int i = cu * 40, j = cv * 40, key = s->seed + face; /* cheap dice are drilled unevenly */
    cu += (hash(i, j, key) - .5f) * s->wear * .1f, cv += (hash(j, key, i) - .5f) * s->wear * .1f;
    *radius *= 1 + (hash(key, i, j) - .5f) * s->wear * .3f;
    *off = mul(add(mul(eu, u - cu), mul(ev, v - cv)), 1 / *radius);
    return face;
}

/* How far inside a decal's outline a point is, in halves of the decal's side. */
static float decal(const unsigned char *atlas, int index, float u, float v) {
    float x = (u + 1) * DECAL / 2 - .5f, y = (1 - v) * DECAL / 2 - .5f;
    if (x < 0 || y < 0 || x >= DECAL - 1 || y >= DECAL - 1) return -1;
    const unsigned char *p = atlas + (index * DECAL + (int)y) * DECAL + (int)x;
    x -= (int)x, y -= (int)y;
    float top = p[0] * (1 - x) + p[1] * x, bottom = p[DECAL] * (1 - x) + p[DECAL + 1] * x;
    float level = top * (1 - y) + bottom * y;
    return level < 1 ? -1 : (level - 128) / 512;
}

static int face_at(const Solid *s, V p) {
    int best = 0;
    float far = -1e9f;
    for (int i = 0; i < (int)s->planes; i++)
        if (above(s, i, p) > far) far = above(s, i, p), best = i;
    return best;
}

/* How much ink the stamps of a face put at p, with edges `soft` wide. */
static float stamped(const Solid *s, int face, V p, float soft, const unsigned char *atlas) {
    float ink = 0;
    p = mul(p, 1 / s->half.z), soft /= s->half.z;
    for (const Stamp *m = s->stamp[face]; m < s->stamp[face] + STAMPS && m->decal; m++) {
        V d = sub(p, m->at);
        float depth = decal(atlas, m->decal, dot(d, m->right), dot(d, m->up));
        if (depth > -1) ink = fmaxf(ink, sat((depth + s->weight) / (soft * len(m->up)) + .5f));
    }
    return ink;
}

/* An ornate die has a band round each face, and scrollwork between that and the numeral. */
static float ornament(const Solid *s, int face, V p, float soft) {
    float edge = 1e9f;
    for (int i = 0; i < (int)s->planes; i++) {
        float c = dot(plane(s, i), plane(s, face));
        if (i != face) edge = fminf(edge, -above(s, i, p) / sqrtf(1.001f - c * c));
    }
    edge = edge / s->half.z, soft /= s->half.z;
    float ink = sat((s->trim - fabsf(edge - s->inset)) / soft + .5f);
    if (!s->scrolls) return ink;
    float curl = noise(add(mul(p, 5 / s->half.z), (V){s->seed, 1, 4}));
    return fmaxf(ink, sat((.07f - fabsf(curl - .5f)) / (soft * 4) + .5f) * (edge < s->scrolls));
}

/* Vines or knots, mirrored about a face's corners. They keep clear of the numerals, and of a
 * ring round the middle of the face. */
static float lace(const Solid *s, int face, V p, float soft, const unsigned char *atlas) {
    float near = 1e9f, next = 1e9f, clear = 1;
    for (int i = 0; i < (int)s->planes; i++) {
        float c = dot(plane(s, i), plane(s, face));
        if (i == face) continue;
        float edge = -above(s, i, p) / sqrtf(1.001f - c * c) / s->half.z;
        next = fminf(next, fmaxf(near, edge)), near = fminf(near, edge);
    }
    p = mul(p, 1 / s->half.z), soft /= s->half.z;
    for (const Stamp *m = s->stamp[face]; m < s->stamp[face] + STAMPS && m->decal; m++) {
        V d = sub(p, m->at);
        float depth = decal(atlas, m->decal, dot(d, m->right) * .85f, dot(d, m->up) * .85f);
        clear = fminf(clear, sat(-(depth + s->clearing) * 12));
    }
    float k = s->lace_scale, out = len(cross(p, plane(s, face))) - fabsf(s->ring);
    float curl = noise((V){near * k + s->seed, (next + near * .4f) * k, 4.5f}) - s->lace_level;
    float ink = sat((s->lace - fabsf(curl)) / (soft * k * .8f) + .5f) * sat(out / soft + .5f);
    if (s->ring > 0) ink = fmaxf(ink, sat((s->ring * .05f - fabsf(out)) / soft + .5f));
    return ink * clear;
}

static V material(const Solid *s, V p) {
    if (s->pattern == PLAIN) return s->body;
    V q = add(mul(p, s->pattern_scale), (V){s->seed, s->seed * .37f, 9});
    float n = noise(q);
    if (s->pattern == MARBLE) n = sat((noise(add(q, (V){n * 3, n * 2, -n * 3})) - .35f) * 2.5f);
    else if (s->pattern == GRAIN) n = .5f + .5f * sinf(q.x * 7 + q.z * 4 + n * 4);
    else if (s->pattern == SWIRL) n = sat((noise(add(mul(q, .4f), (V){n, -n, n})) - .45f) * 9);
    else if (s->pattern == GRANITE) {
        V grit = mul(mix(s->body, s->vein, sat((noise(mul(q, 5)) - .45f) * 7)), .8f + .4f * n);
        return mul(grit, 1 - sat((noise(mul(q, -6)) - .68f) * 9) * s->cloudy);
    } else n = sat((noise(mul(q, 4)) - .55f) * 6);
    return mix(s->body, s->vein, n);
}

/* Looking into a translucent solid, taken as a cube unless it has planes: the far marks show
 * through, and those on the sides are mirrored wherever the ray cannot leave. */
static V inside(const Solid *s, V p, V ray, V n, V body, V ground, const unsigned char *atlas) {
    float c = -dot(ray, n), eta = 1 / 1.5f, h = s->half.x, radius, ink = 0, glow = 1;
    V d = add(mul(ray, eta), mul(n, eta * c - sqrtf(1 - eta * eta * (1 - c * c)))), off;
    int face = 1;
    for (int bounce = 0; bounce < 2 && s->kind == POLYHEDRON; bounce++) {
        float t = 1e9f;
        int wall = 0;
        for (int i = 0; i < (int)s->planes; i++) {
            float closing = dot(d, plane(s, i));
            if (closing > 1e-3f && -above(s, i, p) < t * closing) t = -above(s, i, p) / closing, wall = i;
        }
        p = add(p, mul(d, t));
        ink = fmaxf(ink, stamped(s, wall, p, h * (.04f + .15f * s->cloudy), atlas) / (1 + bounce));
        glow *= .7f + .9f * hash(wall, s->seed, bounce);
        float closing = dot(d, plane(s, wall));
        if (closing > .745f) break;
        d = sub(d, mul(plane(s, wall), 2 * closing));
    }
    for (int bounce = 0; bounce < 3 && s->kind != POLYHEDRON; bounce++) {
        V t = {(copysignf(h, d.x) - p.x) / (d.x + 1e-9f), (copysignf(h, d.y) - p.y) / (d.y + 1e-9f),
               (copysignf(h, d.z) - p.z) / (d.z + 1e-9f)};
        float *across = t.x < t.y && t.x < t.z ? &d.x : t.y < t.z ? &d.y : &d.z;
        p = add(p, mul(d, fminf(t.x, fminf(t.y, t.z))));
        if (s->kind == DIE) {
            face = nearest_pip(s, p, &off, &radius);
            ink = fmaxf(ink, sat((1.15f - len(off)) * (5 - 3.5f * s->cloudy)) / (1 + bounce * .3f));
        }
        glow *= .5f + hash(face, s->seed, bounce) * (1 - .2f * bounce) + .6f * sat(len(p) / h - 1.2f);
        if (fabsf(*across) > .745f) break;
        *across = -*across;
    }
    float caustic = noise(add(mul(p, s->pattern_scale / h * .5f), (V){s->seed, 3, 7}));
    glow *= 1 + (2.6f * caustic * caustic - .85f) * s->cloudy;
    V seen = mul(tint(body, add(mul(ground, 1.1f), (V){.12f, .12f, .12f})), glow);
    V ghost = mul(tint(add(body, (V){.06f, .06f, .06f}), s->ink[face - 1]), 1.2f);
    return mix(seen, ghost, s->ghost * ink);
}

static V shade(const Solid *s, const View *view, V p, V ray, float pixel, float height, V ground,
               const unsigned char *atlas) {
    V n = normal(s, p, pixel * .5f), colour = material(s, p);
    float flat = sat((fmaxf(fabsf(n.x), fmaxf(fabsf(n.y), fabsf(n.z))) - .99f) * 150);
    float relief = 1;
    V lamp = local(s, view->lamp), up = local(s, (V){0, 0, 1});
    if (s->clear) colour = mix(colour, inside(s, p, ray, n, colour, ground, atlas), s->clear);
    int overprinted = s->planes && p.z >= fmaxf(fabsf(p.x), fabsf(p.y));
    if (s->kind == DIE && !overprinted) {
        V off;
        float radius;
        int face = nearest_pip(s, p, &off, &radius);
        float r = len(off), sharp = radius * s->half.x / pixel, pip = sat((1 - r) * sharp + .5f);
        float paint = s->hollow ? pip * sat((r - s->hollow) * sharp + .5f) : pip;
        if (s->wear && paint) {
            float rubbed = noise(add(mul(p, 9 / s->half.x), (V){s->seed, 5, 1})) - .45f;
            paint *= 1 - sat(rubbed * 3) * s->wear * .7f;
        }
        colour = mix(colour, s->ink[face - 1], paint);
        if (r < 1 && s->dimple) flat = 0;
        n = unit(sub(n, mul(off, s->dimple * sat((1.08f - r) * sharp + .5f))));
    } else if (s->planes) {
        int face = face_at(s, p);
        float soft = pixel / fmaxf(.45f, -dot(n, ray)), paint = stamped(s, face, p, soft, atlas);
        if (s->kind == POLYHEDRON) flat = sat((dot(n, plane(s, face)) - .99f) * 150);
        if (s->dimple) { /* engraved: one wall of the groove is in shade, and the other is lit */
            float deep = s->dimple * s->half.z * .045f;
            float lit = stamped(s, face, add(p, mul(lamp, deep)), soft, atlas);
            relief = 1 - .65f * sat(paint - lit) + .35f * sat(lit - paint);
            if (paint) paint *= .5f + .5f * stamped(s, face, add(p, mul(ray, deep * .5f)), soft, atlas);
        }
        if (s->wear && paint) paint *= 1 - sat(noise(mul(p, 6 / s->half.z)) * 3 - 1.35f) * s->wear * .7f;
        if (s->trim) colour = mix(colour, s->ink[1], ornament(s, face, p, soft));
        if (s->lace) colour = mix(colour, s->ink[1], lace(s, face, p, soft, atlas));
        colour = mul(mix(colour, s->ink[0], paint), relief);
    }
    if (s->metal) {
        V out = sub(ray, mul(n, 2 * dot(ray, n)));
        float room = noise(add(add(mul(out, 2.2f), mul(p, .7f)), (V){s->seed, 2, 6}));
        colour = mul(colour, 1 + s->metal * (3.2f * room * room - .85f));
    }
    float sky = .68f + .32f * dot(n, up), crease = .55f + .45f * sat(height * 1.8f);
    float direct = fmaxf(0, dot(n, lamp)) / fmaxf(view->lamp.z, .6f);
    colour = mul(colour, view->ambient * sky * crease + (1 - view->ambient) * direct);
    float glint = s->shine * powf(fmaxf(1e-3f, dot(n, unit(sub(lamp, ray)))), s->gloss);
    V window = local(s, unit((V){-view->lamp.y, view->lamp.x, .8f})); /* a second light */
    if ((int)s->seed & 256)
        glint += s->shine * sat((dot(n, unit(sub(window, ray))) - .975f) * 60) * (1 - flat);
    if (s->mirror) { /* the room's lamps and windows, in a polished face */
        V out = sub(ray, mul(n, 2 * dot(ray, n)));
        float room = noise(add(add(mul(out, 3.5f), mul(p, .5f)), (V){s->seed, 11, 2}));
        glint += s->mirror * sat((room - .55f) * 5) * (1 - .65f * flat);
    }
    float graze = 1 - sat(-dot(n, ray));
    glint += s->shine * (.008f + .2f * graze * graze * graze * graze);
    return add(colour, (V){glint, glint, glint});
}

/* Grows a pixel rectangle to hold a ball. */
static void cover(const View *view, V at, float radius, int width, int height, int *box) {
    V d = sub(at, view->eye);
    float z = fmaxf(dot(d, view->forward), .1f), near = fmaxf(z - radius, .1f);
    float x = dot(d, view->right) / z * view->focal + width / 2.f;
    float y = dot(d, view->down) / z * view->focal + height / 2.f;
    float r = radius / near * view->focal * len(d) / z + 2;
    box[0] = fmaxf(0, fminf(box[0], x - r)), box[2] = fminf(width, fmaxf(box[2], x + r));
    box[1] = fmaxf(0, fminf(box[1], y - r)), box[3] = fminf(height, fmaxf(box[3], y + r));
}

static inline V ray_at(const View *view, float x, float y, int width, int height) {
    V across = add(mul(view->right, x - width / 2.f), mul(view->down, y - height / 2.f));
    return unit(add(mul(view->forward, view->focal), across));
}

static void cast_shadow(const Solid *s, const View *view, int width, int height, float *lit,
                        float *open, V *picture) {
    float thick = fminf(s->half.z, s->half.y), reach = s->at.z / view->lamp.z;
    int box[4] = {width, height, 0, 0};
    cover(view, (V){s->at.x, s->at.y, 0}, s->bound + thick * .5f, width, height, box);
    cover(view, sub(s->at, mul(view->lamp, reach * 1.4f)), s->bound + thick, width, height, box);
    V lamp = local(s, view->lamp);
    for (int y = box[1]; y < box[3]; y++)
        for (int x = box[0]; x < box[2]; x++) {
            V ray = ray_at(view, x + .5f, y + .5f, width, height);
            if (ray.z > -.05f) continue;
            V p = local(s, sub(add(view->eye, mul(ray, -view->eye.z / ray.z)), s->at));
            float gap = distance(s, p), light = 1;
            if (gap > reach * 2.5f + thick) continue;
            for (int i = 0; i < 4; i++) {
                float t = reach + (i - 1.5f) * .55f * s->half.z / view->lamp.z;
                float miss = distance(s, add(p, mul(lamp, t)));
                light = fminf(light, sat(.3f + miss / (view->softness * t + 1e-3f)));
            }
            V *table = picture + y * width + x; /* light through a clear thing takes its colour */
            V dyed = tint(*table, mul(s->body, 1.4f / (len(s->body) + .05f)));
            *table = mix(*table, dyed, (1 - light) * s->clear * s->ghost * .7f);
            light += (1 - light) * s->clear * .5f;
            lit[y * width + x] = fminf(lit[y * width + x], light);
            float near = 1 - sat(gap / (thick * 1.2f));
            open[y * width + x] *= 1 - .6f * near * near * (1 - s->clear * .5f);
        }
}

/* Narrows a ray to the stretch that is within `margin` of a polyhedron. */
static inline void clip_ray(const Solid *s, V eye, V ray, float margin, float *from, float *to) {
    float first = *from, last = *to;
    int count = plane_count(s);
    for (int i = 0; i < count; i++) {
        float closing = dot(ray, plane(s, i)) + 1e-9f, t = (margin - above(s, i, eye)) / closing;
        first = fmaxf(first, closing < 0 ? t : -1e9f), last = fminf(last, closing > 0 ? t : 1e9f);
    }
    *from = first, *to = last;
}

/* Draws the solids in the order given, far to near, and notes which one owns each pixel. */
void march(const Solid *solids, int count, const View *view, const unsigned char *atlas, int width,
           int height, V *picture, short *owner) {
    int size = width * height;
    float *depth = malloc(3 * size * sizeof(float)), *lit = depth + size, *open = lit + size;
    for (int i = 0; i < size; i++) depth[i] = 1e9f, lit[i] = open[i] = 1, owner[i] = -1;
    for (int k = 0; k < count; k++) cast_shadow(solids + k, view, width, height, lit, open, picture);
    for (int i = 0; i < size; i++)
        picture[i] = mul(picture[i], view->ambient * open[i] + (1 - view->ambient) * lit[i]);
    for (int k = 0; k < count; k++) {
        const Solid *s = solids + k;
        int box[4] = {width, height, 0, 0};
        cover(view, s->at, s->bound, width, height, box);
        V eye = local(s, sub(view->eye, s->at));
        float pixel = len(eye) / view->focal, bound = s->bound + pixel;
        for (int y = box[1]; y < box[3]; y++)
            for (int x = box[0]; x < box[2]; x++) {
                V world = ray_at(view, x + .5f, y + .5f, width, height), ray = local(s, world);
                float middle = -dot(eye, ray), chord = bound * bound - dot(eye, eye) + middle * middle;
                if (chord < 0) continue;
                chord = sqrtf(chord);
                float t = middle - chord, end = middle + chord, closest = 1e9f;
                if (s->kind == POLYHEDRON) clip_ray(s, eye, ray, pixel, &t, &end);
                float hit = t;
                for (int step = 0; step < 28 && t < end; step++) {
                    float gap = distance(s, add(eye, mul(ray, t)));
                    if (gap < closest) closest = gap, hit = t;
                    if (gap < pixel * .05f) break;
                    t += gap + pixel * .05f;
                }
                int i = y * width + x;
                float alpha = sat(1.05f - closest / pixel), z = view->eye.z + world.z * hit;
                if (alpha <= 0 || hit > depth[i] || z < -2 * pixel) continue;
                V p = add(eye, mul(ray, hit));
                V colour = shade(s, view, p, ray, pixel, z / (2 * s->half.z), picture[i], atlas);
                picture[i] = mix(picture[i], colour, alpha);
                if (alpha > .9f) depth[i] = hit, owner[i] = k;
            }
    }
    free(depth);
}
