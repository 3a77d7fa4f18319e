<?php

$conf['title'] = 'Field Wiki';
$conf['savedir'] = __DIR__ . '/data';
$conf['useacl'] = 1;

// Until a page is five days old, the wiki would mark it noindex.
$conf['indexdelay'] = 0;

// Nothing leaves the machine.
$conf['updatecheck'] = 0;
$conf['dnslookups'] = 0;
