"""Makes the shop's database, and fills it with what the cases act on."""

import os

import django
from django.core.management import call_command

django.setup()
call_command("migrate", run_syncdb=True, verbosity=0)

# Models can be imported only after django.setup().
from django.contrib.auth.models import Group, User
from shop.models import Article, Item, Order

User.objects.create_superuser("ada", password=os.environ["PASSWORD"])
for name in ["bob", "cat", "dan"]:
    User.objects.create_user(name)
Group.objects.create(name="Editors")
Order.objects.bulk_create(Order(id=n, customer=f"Customer {n}", total=n * 3) for n in range(1, 41))
Order.objects.bulk_create(Order(id=n, customer="Wholesale", total=90) for n in range(101, 161))
Item.objects.bulk_create(Item(id=n, order_id=n, name="Tea") for n in range(1, 41))
Article.objects.bulk_create(Article(id=n, title=f"Story {n}") for n in range(1, 5))
