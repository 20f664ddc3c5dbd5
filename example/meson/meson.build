# The program of ../c, built by Meson: meson setup build --pkg-config-path <prefix>/lib/pkgconfig
project('c_host', 'c', 'cpp', meson_version: '>= 0.60', default_options: ['cpp_std=c++17'])

runtime = dependency('clembed')
clembed = find_program(runtime.get_variable('clembed'))
namespace = '--namespace=kernels'
programs = {'scale': files('../c/scale.cl')}

# The list of devices is rewritten only when it changes, so only a driver's update compiles the kernels again.
devices = custom_target(output: 'devices', build_always_stale: true,
                        command: [clembed, 'probe', '--output=@OUTPUT@'])

generated = []
packs = []
names = []
foreach name, source : programs
  compile = [clembed, 'compile', namespace, '--name', name, '--source=@INPUT0@', '--define=FACTOR=3',
             '--root', meson.current_source_dir() / '../c']
  # This file is rewritten only when the program's files, or the headers that it finds, have changed.
  inputs = custom_target(input: source, output: name + '.inputs', depfile: name + '.d',
                         command: [compile, '--scan=@OUTPUT@', '--depfile=@DEPFILE@'])
  program = custom_target(input: [source, devices, inputs], output: [name + '.cl.cpp', name + '.clpack'],
                          command: [compile, '--device-list=@INPUT1@', '--cpp=@OUTPUT0@', '--pack=@OUTPUT1@'])
  generated += program[0]
  packs += ['--input', program[1]]
  names += ['--name', name]
endforeach

generated += custom_target(output: 'sources.cpp', command: [clembed, 'collect', namespace, packs, '--cpp=@OUTPUT@'])
generated += custom_target(output: ['catalog.cpp', 'kernels.h', 'kernels.hpp'],
                           command: [clembed, 'declare', namespace, names, '--header=@OUTDIR@/kernels',
                                     '--cpp=@OUTPUT0@'])

executable('c_host', '../c/main.c', generated, dependencies: runtime)
