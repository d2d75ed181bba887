<?php
// php laravel.php FILE CALLS: has Laravel's translator format each [key, values] of CALLS, and
// prints a list. FILE is lang/LOCALE/GROUP.php or lang/LOCALE.json.

require 'Illuminate/Translation/autoload.php';

use Illuminate\Filesystem\Filesystem;
use Illuminate\Translation\FileLoader;
use Illuminate\Translation\Translator;

[, $file, $calls] = $argv;
$isJson = str_ends_with($file, '.json');
$localePath = $isJson ? substr($file, 0, -strlen('.json')) : dirname($file);
$translator = new Translator(new FileLoader(new Filesystem(), dirname($localePath)), basename($localePath));
$group = $isJson ? '' : basename($file, '.php') . '.';

$shown = [];
foreach (json_decode($calls, true) as [$key, $values]) {
    $shown[] = isset($values['count'])
        ? $translator->choice($group . $key, $values['count'], $values)
        : $translator->get($group . $key, $values);
}
echo json_encode($shown);
