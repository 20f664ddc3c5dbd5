// Bodies that fall, and that a spring pulls towards the centre of their work-group.

typedef struct {
    float3 position; // 16 bytes, as on every OpenCL device.
    float3 velocity;
    float mass;
} Body;

typedef struct {
    float3 gravity;
    float stiffness;
} Step;

__attribute__((reqd_work_group_size(4, 1, 1)))
kernel void advance(global Body* bodies, Step step, float dt, local float3* scratch) {
    Body body = bodies[get_global_id(0)];
    scratch[get_local_id(0)] = body.position;
    barrier(CLK_LOCAL_MEM_FENCE);

    float3 centre = 0;
    for (size_t i = 0; i < get_local_size(0); ++i)
        centre += scratch[i] / get_local_size(0);

    body.velocity += (step.gravity + step.stiffness * (centre - body.position) / body.mass) * dt;
    body.position += body.velocity * dt;
    bodies[get_global_id(0)] = body;
}
